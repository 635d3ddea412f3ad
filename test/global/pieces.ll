; Each piece of a cut access has its own offset and memory operand, and the whole's flags.
; RUN: %select -mcpu=gfx900 -stop-after=instruction-select %s | FileCheck %s
; RUN: %select -mcpu=tahiti %s | FileCheck %s --check-prefix=GFX6
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s --check-prefix=MOVED

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: name: wide_constant
; CHECK: GLOBAL_LOAD_DWORDX4 [[P:%[0-9]+]], 0, {{.*}} from %ir.p, align 32, addrspace 4)
; CHECK: GLOBAL_LOAD_DWORDX4 [[P]], 16, {{.*}} from %ir.p + 16, basealign 32, addrspace 4)
; GFX6-LABEL: wide_constant:
; GFX6-DAG: buffer_load_dwordx4 {{.*}} addr64{{$}}
; GFX6-DAG: buffer_load_dwordx4 {{.*}} addr64 offset:16
define amdgpu_ps <8 x float> @wide_constant(ptr addrspace(4) %p) {
  %v = load <8 x float>, ptr addrspace(4) %p
  ret <8 x float> %v
}

; CHECK-LABEL: name: seven_bytes
; CHECK: GLOBAL_STORE_DWORD {{.*}}, 0, 0, {{.*}} (volatile non-temporal store (s32) into %ir.p,
; CHECK: GLOBAL_STORE_SHORT {{.*}}, 4, 0, {{.*}} (volatile non-temporal store (s16) into %ir.p + 4,
; CHECK: GLOBAL_STORE_BYTE_D16_HI {{.*}}, 6, 0, {{.*}} (volatile non-temporal store (s8) into %ir.p + 6,
; CHECK-NOT: STORE
define amdgpu_ps void @seven_bytes(ptr addrspace(1) %p, i64 %v) {
  %low = trunc i64 %v to i56
  store volatile i56 %low, ptr addrspace(1) %p, align 4, !nontemporal !{i32 1}
  ret void
}

; CHECK-LABEL: name: unaligned
; CHECK: GLOBAL_LOAD_USHORT [[P:%[0-9]+]], 0,
; CHECK: GLOBAL_LOAD_USHORT [[P]], 2,
define amdgpu_ps float @unaligned(ptr addrspace(1) %p) {
  %v = load float, ptr addrspace(1) %p, align 2
  ret float %v
}

; CHECK-LABEL: name: three_dwords
; CHECK: GLOBAL_STORE_DWORDX3
; GFX6-LABEL: three_dwords:
; GFX6-DAG: buffer_store_dwordx2 {{.*}} addr64{{$}}
; GFX6-DAG: buffer_store_dword {{.*}} addr64 offset:8
define amdgpu_ps void @three_dwords(ptr addrspace(1) %p, <3 x i32> %v) {
  store <3 x i32> %v, ptr addrspace(1) %p, align 16
  ret void
}

; MOVED-LABEL: bytes_stay_packed:
; MOVED: global_load_dwordx2 [[V:v\[[0-9:]+\]]], v[0:1], off
; MOVED-NEXT: s_waitcnt
; MOVED-NEXT: global_store_dwordx2 v[2:3], [[V]], off
define amdgpu_ps void @bytes_stay_packed(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %v = load <8 x i8>, ptr addrspace(1) %p
  store <8 x i8> %v, ptr addrspace(1) %q
  ret void
}

; LLVM selects LDS accesses, but cannot select this one whole on gfx6.
; GFX6-LABEL: local_pair:
; GFX6: ds_{{write_b32|write2_b32}}
define amdgpu_ps void @local_pair(ptr addrspace(3) %p, <2 x i32> %v) {
  store <2 x i32> %v, ptr addrspace(3) %p, align 4
  ret void
}
