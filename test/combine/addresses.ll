; An address becomes a uniform base, a 32-bit lane offset and a constant.
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: signed_neighbour:
; CHECK-NOT: v_add_nc
; CHECK: global_load_dword v0, v[0:1], off offset:-12
define amdgpu_ps float @signed_neighbour(ptr addrspace(1) inreg %p, i32 %x) {
  %before = add nsw i32 %x, -3
  %wide = sext i32 %before to i64
  %offset = shl i64 %wide, 2
  %base = ptrtoint ptr addrspace(1) %p to i64
  %sum = add i64 %base, %offset
  %q = inttoptr i64 %sum to ptr addrspace(1)
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: wide_neighbour:
; CHECK: global_load_dword v0, v[2:3], off offset:20
define amdgpu_ps float @wide_neighbour(i64 inreg %base, i64 %x) {
  %after = add i64 %x, 5
  %offset = shl i64 %after, 2
  %sum = add i64 %base, %offset
  %q = inttoptr i64 %sum to ptr addrspace(1)
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: two_lane_offsets:
; CHECK: v_add_nc_u32
; CHECK: global_load_dword v0, v0, s[0:1]{{$}}
define amdgpu_ps float @two_lane_offsets(ptr addrspace(1) inreg %p, i32 %x, i32 %y) {
  %a = lshr i32 %x, 1
  %b = lshr i32 %y, 1
  %row = zext i32 %a to i64
  %column = zext i32 %b to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %row
  %r = getelementptr i8, ptr addrspace(1) %q, i64 %column
  %v = load float, ptr addrspace(1) %r
  ret float %v
}

; CHECK-LABEL: summed_lane_offsets:
; CHECK: v_add_nc_u32
; CHECK: global_load_dword v0, v0, s[0:1]{{$}}
define amdgpu_ps float @summed_lane_offsets(ptr addrspace(1) inreg %p, i32 %x, i32 %y) {
  %a = lshr i32 %x, 1
  %b = lshr i32 %y, 1
  %row = zext i32 %a to i64
  %column = zext i32 %b to i64
  %sum = add i64 %row, %column
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %sum
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; The sum may need 33 bits.
; CHECK-LABEL: large_lane_offsets:
; CHECK: global_load_dword v0, v[0:1], off{{$}}
define amdgpu_ps float @large_lane_offsets(ptr addrspace(1) inreg %p, i32 %x, i32 %y) {
  %row = zext i32 %x to i64
  %column = zext i32 %y to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %row
  %r = getelementptr i8, ptr addrspace(1) %q, i64 %column
  %v = load float, ptr addrspace(1) %r
  ret float %v
}

; CHECK-LABEL: uniform_terms:
; CHECK-NOT: v_add
; CHECK: global_load_dword v0, v0, s[0:1]{{$}}
define amdgpu_ps float @uniform_terms(ptr addrspace(1) inreg %p, i64 inreg %a, i64 inreg %b, i16 %x) {
  %lane = zext i16 %x to i64
  %first = add i64 %a, %lane
  %index = add i64 %first, %b
  %q = getelementptr float, ptr addrspace(1) %p, i64 %index
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: local:
; CHECK: v_lshl_add_u32 v0, v0, 2, s0
; CHECK: ds_read_b32 v0, v0
define amdgpu_ps float @local(ptr addrspace(3) inreg %p, i32 %x) {
  %q = getelementptr float, ptr addrspace(3) %p, i32 %x
  %v = load float, ptr addrspace(3) %q
  ret float %v
}
