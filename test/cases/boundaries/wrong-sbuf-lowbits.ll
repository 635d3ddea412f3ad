; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: x=2 must read offset 4, but reads offset 0 (U1). Keep the add.
; 22.1.8 dag: s_buffer_load_b32 s0, s[0:3], s4 offset:0x2
; 22.1.8 gisel: s_buffer_load_b32 s0, s[0:3], s4 offset:0x2
define amdgpu_cs void @f(<4 x i32> inreg %r, i32 inreg %x, ptr addrspace(1) %out) {
  %o = add nuw i32 %x, 2
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %o, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 %s | FileCheck %s
; CHECK: s_add_co_i32 s4, s4, 2
; CHECK: s_buffer_load_b32 s0, s[0:3], s4 offset:0x0
