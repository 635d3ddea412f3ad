; A pointer add reads its SGPR base directly, and scales an index in the same instruction.
; RUN: %select -mcpu=gfx900 %s | FileCheck %s --check-prefixes=CHECK,MAD
; RUN: %select -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,MAD,BUS2
; RUN: %select -mcpu=gfx942 %s | FileCheck %s --check-prefixes=CHECK,MAD,WIDE

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: signed_index:
; MAD: v_mad_i64_i32 [[SUM:v\[[0-9:]+\]]], {{.*}}, v0, 4, s[0:1]
; MAD: global_load_{{dword|b32}} v0, [[SUM]], off
define amdgpu_ps float @signed_index(ptr addrspace(1) inreg %p, i32 %x) {
  %q = getelementptr float, ptr addrspace(1) %p, i32 %x
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: signed_rows:
; MAD: v_mad_i64_i32 {{.*}}, v0, 12, s[0:1]
define amdgpu_ps float @signed_rows(ptr addrspace(1) inreg %p, i32 %x) {
  %q = getelementptr [3 x float], ptr addrspace(1) %p, i32 %x
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: unsigned_rows:
; MAD: v_mad_u64_u32 {{.*}}, v0, 12, s[0:1]
define amdgpu_ps float @unsigned_rows(ptr addrspace(1) inreg %p, i32 %x) {
  %wide = zext i32 %x to i64
  %q = getelementptr [3 x float], ptr addrspace(1) %p, i64 %wide
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: wide_index:
; BUS2: v_mad_u64_u32 v[2:3], null, v0, 4, s[0:1]
; BUS2: v_lshl_add_u32 v3, v1, 2, v3
; WIDE: v_lshl_add_u64 v[0:1], v[0:1], 2, s[0:1]
define amdgpu_ps float @wide_index(ptr addrspace(1) inreg %p, i64 %x) {
  %q = getelementptr float, ptr addrspace(1) %p, i64 %x
  %v = load float, ptr addrspace(1) %q
  ret float %v
}
