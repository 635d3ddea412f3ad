; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: p=0x1003 must read 0x1004; each part loses its low bits, so 0x1000 is read (U1). Add first, then load with imm 0.
; 22.1.8 dag: s_load_b32 s0, s[0:1], 0x1
; 22.1.8 gisel: s_load_b32 s0, s[0:1], 0x1
define amdgpu_cs void @f(ptr addrspace(4) inreg %p, ptr addrspace(1) %out) {
  %q = getelementptr i8, ptr addrspace(4) %p, i64 1
  %v = load i32, ptr addrspace(4) %q, align 4
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 %s | FileCheck %s
; CHECK: s_add_nc_u64 s[0:1], s[0:1], 1
; CHECK: s_load_b32 s0, s[0:1], 0x0
