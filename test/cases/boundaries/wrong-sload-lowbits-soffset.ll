; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: p=0x1001, x=3 must read 0x1004, but reads 0x1000 (U1). Use soffset only when p or x is known to be a multiple of 4.
; 22.1.8 dag: s_load_b32 s0, s[0:1], s2 offset:0x0
; 22.1.8 gisel: s_load_b32 s0, s[0:1], s2 offset:0x0
define amdgpu_cs void @f(ptr addrspace(4) inreg %p, i32 inreg %x, ptr addrspace(1) %out) {
  %z = zext i32 %x to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %z
  %v = load i32, ptr addrspace(4) %q, align 4
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 %s | FileCheck %s
; CHECK: s_add_nc_u64 s[0:1], s[0:1], s[2:3]
; CHECK: s_load_b32 s0, s[0:1], 0x0
