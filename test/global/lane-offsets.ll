; A 32-bit lane offset is zero-extended up to gfx12.0, and sign-extended on gfx1250.
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,UNSIGNED
; RUN: %select -mcpu=gfx1250 %s | FileCheck %s --check-prefixes=CHECK,SIGNED

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: zero_extended:
; UNSIGNED: global_load_dword v0, v0, s[0:1]{{$}}
; SIGNED: global_load_b32 v0, v[0:1], off{{$}}
define amdgpu_ps float @zero_extended(ptr addrspace(1) inreg %p, i32 %x) {
  %wide = zext i32 %x to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %wide
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: sign_extended:
; UNSIGNED: global_load_dword v0, v[0:1], off offset:16
; SIGNED: global_load_b32 v0, v0, s[0:1] offset:16
define amdgpu_ps float @sign_extended(ptr addrspace(1) inreg %p, i32 %x) {
  %sum = add nsw i32 %x, 16
  %q = getelementptr i8, ptr addrspace(1) %p, i32 %sum
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: sign_extended_far:
; SIGNED: s_add_nc_u64 s[0:1], s[0:1], 0x1000000
; SIGNED: global_load_b32 v0, v0, s[0:1] offset:8
define amdgpu_ps float @sign_extended_far(ptr addrspace(1) inreg %p, i32 %x) {
  %q = getelementptr i8, ptr addrspace(1) %p, i32 %x
  %r = getelementptr i8, ptr addrspace(1) %q, i64 u0x1000008
  %v = load float, ptr addrspace(1) %r
  ret float %v
}

; The scaled index may need more than 32 bits.
; CHECK-LABEL: unbounded:
; CHECK: global_load_{{dword|b32}} v0, v[0:1], off
define amdgpu_ps float @unbounded(ptr addrspace(1) inreg %p, i32 %x) {
  %wide = zext i32 %x to i64
  %q = getelementptr float, ptr addrspace(1) %p, i64 %wide
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; CHECK-LABEL: bounded_by_branch:
; UNSIGNED: global_store_dword v0, v1, s[0:1]
define amdgpu_ps void @bounded_by_branch(ptr addrspace(1) inreg %p, i32 %x, float %v) {
  %inside = icmp ult i32 %x, 1000000
  br i1 %inside, label %then, label %end
then:
  %q = getelementptr float, ptr addrspace(1) %p, i32 %x
  store float %v, ptr addrspace(1) %q
  br label %end
end:
  ret void
}
