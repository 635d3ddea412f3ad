; RUN: %select -mcpu=tahiti %s | FileCheck %s --check-prefixes=CHECK,GFX6
; RUN: %select -mcpu=gfx900 %s | FileCheck %s --check-prefixes=CHECK,BOTH,MASKS
; RUN: %select -mcpu=gfx1201 %s | FileCheck %s --check-prefixes=CHECK,BOTH,PARTS
; RUN: %select -mcpu=gfx900 -wavesel-assume=none %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,BOTH,PARTS

target triple = "amdgcn-amd-amdpal"

@table = external hidden addrspace(4) constant [64 x i32], align 4

; CHECK-LABEL: register:
; CHECK: s_load_{{dword|b32}} s0, s[0:1], s2{{( offset:0x0)?$}}
define amdgpu_ps i32 @register(ptr addrspace(4) inreg align 4 %p, i32 inreg %x) {
  %wide = zext i32 %x to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %v = load i32, ptr addrspace(4) %q
  ret i32 %v
}

; The parts might be unaligned, which is harmless only if the sum is masked.
; CHECK-LABEL: unknown_alignment:
; MASKS: s_load_dword s0, s[0:1], s2 offset:0x10
; PARTS: s_add_{{u32|nc_u64}}
; PARTS: s_load_{{dword|b32}} s0, s[0:1], 0x10
define amdgpu_ps i32 @unknown_alignment(ptr addrspace(4) inreg %p, i32 inreg %x) {
  %wide = zext i32 %x to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %r = getelementptr i8, ptr addrspace(4) %q, i64 16
  %v = load i32, ptr addrspace(4) %r
  ret i32 %v
}

; CHECK-LABEL: chain:
; BOTH: s_load_{{dword|b32}} s0, s[0:1], s2 offset:0x1c
define amdgpu_ps i32 @chain(ptr addrspace(4) inreg align 4 %p, i32 inreg %x) {
  %q = getelementptr i8, ptr addrspace(4) %p, i64 16
  %sum = add nuw i32 %x, 8
  %wide = zext i32 %sum to i64
  %r = getelementptr i8, ptr addrspace(4) %q, i64 %wide
  %s = getelementptr i8, ptr addrspace(4) %r, i64 4
  %v = load i32, ptr addrspace(4) %s
  ret i32 %v
}

; CHECK-LABEL: may_wrap:
; CHECK: s_add_{{(co_)?}}i32 [[SUM:s[0-9]+]], s2, 8
; CHECK: s_load_{{dword|b32}} s0, s[0:1], [[SUM]]{{( offset:0x0)?$}}
define amdgpu_ps i32 @may_wrap(ptr addrspace(4) inreg align 4 %p, i32 inreg %x) {
  %sum = add i32 %x, 8
  %wide = zext i32 %sum to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %v = load i32, ptr addrspace(4) %q
  ret i32 %v
}

; CHECK-LABEL: known_not_to_wrap:
; BOTH: s_lshr_b32 [[X:s[0-9]+]], s2, 1
; BOTH: s_load_{{dword|b32}} s0, s[0:1], [[X]] offset:0x8
define amdgpu_ps i32 @known_not_to_wrap(ptr addrspace(4) inreg align 4 %p, i32 inreg %x) {
  %half = lshr i32 %x, 1
  %sum = add i32 %half, 8
  %wide = zext i32 %sum to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %v = load i32, ptr addrspace(4) %q
  ret i32 %v
}

; CHECK-LABEL: sixteen_bits:
; CHECK: s_and_b32 [[X:s[0-9]+]], {{s2, 0xffff|0xffff, s2}}
; CHECK: s_load_{{dword|b32}} s0, s[0:1], [[X]]
define amdgpu_ps i32 @sixteen_bits(ptr addrspace(4) inreg align 4 %p, i16 inreg %x) {
  %wide = zext i16 %x to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %v = load i32, ptr addrspace(4) %q
  ret i32 %v
}

; CHECK-LABEL: small_but_wide:
; CHECK: s_lshr_b32 [[X:s[0-9]+]], s3, 8
; CHECK: s_load_{{dword|b32}} s0, s[0:1], [[X]]
define amdgpu_ps i32 @small_but_wide(ptr addrspace(4) inreg align 4 %p, i64 inreg %x) {
  %a = lshr i64 %x, 40
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %a
  %v = load i32, ptr addrspace(4) %q
  ret i32 %v
}

; CHECK-LABEL: negative_sum_impossible:
; BOTH: s_load_{{dword|b32}} s0, s[0:1], s{{[0-9]+}} offset:-0x10
define amdgpu_ps i32 @negative_sum_impossible(ptr addrspace(4) inreg align 4 %p, i32 inreg %x) {
  %large = call i32 @llvm.umax(i32 %x, i32 16)
  %wide = zext i32 %large to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %r = getelementptr i8, ptr addrspace(4) %q, i64 -16
  %v = load i32, ptr addrspace(4) %r
  ret i32 %v
}

; CHECK-LABEL: negative_sum_possible:
; CHECK: s_load_{{dword|b32}} s0, s[0:1], 0x0
define amdgpu_ps i32 @negative_sum_possible(ptr addrspace(4) inreg align 4 %p, i32 inreg %x) {
  %large = call i32 @llvm.umax(i32 %x, i32 12)
  %wide = zext i32 %large to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %r = getelementptr i8, ptr addrspace(4) %q, i64 -16
  %v = load i32, ptr addrspace(4) %r
  ret i32 %v
}

; CHECK-LABEL: global_base:
; CHECK-DAG: s_mov_b32 s[[#LOW:]], table@abs32@lo
; CHECK-DAG: s_lshl_b32 [[X:s[0-9]+]], s{{[0-9]+}}, 2
; CHECK: s_load_{{dword|b32}} s0, s[[[#LOW]]:[[#LOW+1]]], [[X]]
define amdgpu_ps i32 @global_base(i32 inreg %x) {
  %index = and i32 %x, 63
  %wide = zext i32 %index to i64
  %q = getelementptr i32, ptr addrspace(4) @table, i64 %wide
  %v = load i32, ptr addrspace(4) %q
  ret i32 %v
}

; CHECK-LABEL: narrow_pointer:
; CHECK: s_mov{{k_i32|_b32}} s[[#HIGH:]], 0x1234
; BOTH: s_load_{{dword|b32}} s0, s[[[#HIGH-1]]:[[#HIGH]]], s{{[0-9]+}} offset:0x20
define amdgpu_ps i32 @narrow_pointer(ptr addrspace(6) inreg align 4 %p, i32 inreg %x)
    "amdgpu-32bit-address-high-bits"="0x1234" {
  %q = getelementptr nuw i32, ptr addrspace(6) %p, i32 %x
  %r = getelementptr nuw i8, ptr addrspace(6) %q, i32 32
  %v = load i32, ptr addrspace(6) %r
  ret i32 %v
}

; This add wraps at 32 bits, and the instruction's would not.
; CHECK-LABEL: narrow_pointer_wraps:
; CHECK: s_add_{{(co_)?}}i32 s0, s0, 32
; CHECK: s_load_{{dword|b32}} s0, s[0:1], 0x0
define amdgpu_ps i32 @narrow_pointer_wraps(ptr addrspace(6) inreg %p) {
  %q = getelementptr i8, ptr addrspace(6) %p, i32 32
  %v = load i32, ptr addrspace(6) %q
  ret i32 %v
}

; CHECK-LABEL: buffer_nuw:
; GFX6: s_addk_i32 s4, 0x4d
; GFX6: s_buffer_load_dword s0, s[0:3], s4{{$}}
; MASKS: s_buffer_load_dword s0, s[0:3], s4 offset:0x4d
; PARTS: s_buffer_load_{{dword|b32}} s0, s[0:3], s4 offset:0x0
define amdgpu_ps i32 @buffer_nuw(<4 x i32> inreg %rsrc, i32 inreg %x) {
  %sum = add nuw i32 %x, 77
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 %sum, i32 0)
  ret i32 %v
}

; CHECK-LABEL: buffer_no_common_bits:
; BOTH: s_lshl_b32 [[X:s[0-9]+]], s4, 6
; BOTH: s_buffer_load_{{dword|b32}} s0, s[0:3], [[X]] offset:0xc
define amdgpu_ps i32 @buffer_no_common_bits(<4 x i32> inreg %rsrc, i32 inreg %x) {
  %row = shl i32 %x, 6
  %sum = or i32 %row, 12
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 %sum, i32 0)
  ret i32 %v
}

; CHECK-LABEL: buffer_disjoint:
; BOTH: s_buffer_load_{{dword|b32}} s0, s[0:3], s4 offset:0xc
define amdgpu_ps i32 @buffer_disjoint(<4 x i32> inreg %rsrc, i32 inreg %x) {
  %sum = or disjoint i32 %x, 12
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 %sum, i32 0)
  ret i32 %v
}

; CHECK-LABEL: buffer_plain_or:
; CHECK: s_or_b32 [[X:s[0-9]+]], s4, 12
; CHECK: s_buffer_load_{{dword|b32}} s0, s[0:3], [[X]]{{( offset:0x0)?$}}
define amdgpu_ps i32 @buffer_plain_or(<4 x i32> inreg %rsrc, i32 inreg %x) {
  %sum = or i32 %x, 12
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 %sum, i32 0)
  ret i32 %v
}
