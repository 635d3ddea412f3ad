; RUN: %select -mcpu=tahiti %s | FileCheck %s --check-prefixes=CHECK,GFX6
; RUN: %select -mcpu=gfx900 %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %select -mcpu=gfx1100 %s | FileCheck %s --check-prefix=GFX11
; RUN: wavesel check --mcpu=tahiti %s
; RUN: wavesel check --mcpu=fiji %s
; RUN: wavesel check --mcpu=gfx950 %s
; RUN: wavesel check --mcpu=gfx1100 %s
; RUN: wavesel check --mcpu=gfx1201 %s
target triple = "amdgcn-amd-amdhsa"

; gfx6 checks the base on its own, and it may be negative.
; CHECK-LABEL: {{^}}may_wrap:
; GFX6: v_add_i32_e32 v0, vcc, 0xffff, v0
; GFX6: s_mov_b32 m0, -1
; GFX6: ds_read_u8 v0, v0{{$}}
; GFX9-NOT: m0
; GFX9: ds_read_u8 v0, v0 offset:65535
define i32 @may_wrap(ptr addrspace(3) %p) {
  %q = getelementptr i8, ptr addrspace(3) %p, i32 65535
  %v = load i8, ptr addrspace(3) %q
  %r = zext i8 %v to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}in_bounds:
; CHECK: ds_write_b32 v0, v1 offset:64
define void @in_bounds(ptr addrspace(3) %p, i32 %v) {
  %q = getelementptr inbounds i8, ptr addrspace(3) %p, i32 64
  store i32 %v, ptr addrspace(3) %q
  ret void
}

; CHECK-LABEL: {{^}}disjoint:
; CHECK: ds_read_b32 v0, v0 offset:12
define i32 @disjoint(i32 %i) {
  %row = shl i32 %i, 4
  %at = or disjoint i32 %row, 12
  %p = inttoptr i32 %at to ptr addrspace(3)
  %v = load i32, ptr addrspace(3) %p
  ret i32 %v
}

; CHECK-LABEL: {{^}}absolute:
; CHECK: v_mov_b32_e32 v[[ZERO:[0-9]+]], 0
; CHECK: ds_read_b32 v0, v[[ZERO]] offset:4096
define i32 @absolute() {
  %v = load i32, ptr addrspace(3) inttoptr (i32 4096 to ptr addrspace(3))
  ret i32 %v
}

; CHECK-LABEL: {{^}}beyond_the_field:
; GFX9: v_add_u32_e32 v0, 0x10000, v0
; GFX9-NOT: v_add
; GFX9: ds_write_b8 v0, v1{{$}}
; GFX9-NEXT: ds_write_b8 v0, v1 offset:7
define void @beyond_the_field(ptr addrspace(3) %p, i8 %v) {
  %q = getelementptr i8, ptr addrspace(3) %p, i32 65536
  store volatile i8 %v, ptr addrspace(3) %q
  %r = getelementptr i8, ptr addrspace(3) %p, i32 65543
  store volatile i8 %v, ptr addrspace(3) %r
  ret void
}

; CHECK-LABEL: {{^}}halves:
; GFX9: ds_read2_b32 v[{{.*}}], v0 offset0:254 offset1:255
; GFX9: v_add_u32_e32 v[[FAR:[0-9]+]], 0x3fc, v1
; GFX9: ds_write2_b32 v[[FAR]], v{{[0-9]+}}, v{{[0-9]+}} offset1:1
define void @halves(ptr addrspace(3) %p, ptr addrspace(3) %q) {
  %last = getelementptr inbounds i8, ptr addrspace(3) %p, i32 1016
  %v = load i64, ptr addrspace(3) %last, align 4
  fence syncscope("workgroup") seq_cst
  %beyond = getelementptr inbounds i8, ptr addrspace(3) %q, i32 1020
  store i64 %v, ptr addrspace(3) %beyond, align 4
  ret void
}

; CHECK-LABEL: {{^}}wide:
; GFX9: ds_read2_b64 v[{{.*}}], v0 offset0:2 offset1:3
; GFX9: ds_write_b128 v1, v[{{.*}}]{{$}}
define void @wide(ptr addrspace(3) %p, ptr addrspace(3) %q) {
  %at = getelementptr inbounds i8, ptr addrspace(3) %p, i32 16
  %v = load <4 x i32>, ptr addrspace(3) %at, align 8
  store <4 x i32> %v, ptr addrspace(3) %q, align 16
  ret void
}

; CHECK-LABEL: {{^}}strided:
; CHECK: ds_read2st64_b32 v[0:1], v0 offset0:4 offset1:9
define i32 @strided(ptr addrspace(3) %p) {
  %q = getelementptr inbounds i8, ptr addrspace(3) %p, i32 1024
  %r = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2304
  %a = load i32, ptr addrspace(3) %q
  %b = load i32, ptr addrspace(3) %r
  %v = xor i32 %a, %b
  ret i32 %v
}

; CHECK-LABEL: {{^}}exchange:
; CHECK: ds_cmpst_rtn_b32 v0, v0, v1, v2 offset:8
; GFX11-LABEL: {{^}}exchange:
; GFX11: ds_cmpstore_rtn_b32 v0, v0, v2, v1 offset:8
define i32 @exchange(ptr addrspace(3) %p, i32 %expected, i32 %new) {
  %q = getelementptr inbounds i8, ptr addrspace(3) %p, i32 8
  %pair = cmpxchg ptr addrspace(3) %q, i32 %expected, i32 %new monotonic monotonic
  %old = extractvalue {i32, i1} %pair, 0
  ret i32 %old
}

; CHECK-LABEL: {{^}}unused_result:
; CHECK: ds_max_i64 v0, v[1:2]{{$}}
; CHECK: ds_wrxchg_rtn_b64
define void @unused_result(ptr addrspace(3) %p, i64 %v) {
  atomicrmw max ptr addrspace(3) %p, i64 %v monotonic
  atomicrmw xchg ptr addrspace(3) %p, i64 %v acquire
  ret void
}

; CHECK-LABEL: {{^}}high_half:
; GFX9: ds_write_b16_d16_hi v0, v1
; GFX11-LABEL: {{^}}high_half:
; GFX11: ds_store_b16_d16_hi v0, v1
define void @high_half(ptr addrspace(3) %p, i32 %v) {
  %high = lshr i32 %v, 16
  %half = trunc i32 %high to i16
  store i16 %half, ptr addrspace(3) %p
  ret void
}
