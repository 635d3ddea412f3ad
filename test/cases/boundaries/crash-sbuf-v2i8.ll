; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: s_buffer_load_u16.
; 22.1.8 dag: FAILS: LLVM ERROR: Do not know how to split the result of this operator!
; 22.1.8 gisel: FAILS: signal 11
define amdgpu_cs void @f(<4 x i32> inreg %r, i32 inreg %o, ptr addrspace(1) %out) {
  %v = call <2 x i8> @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %o, i32 0)
  store <2 x i8> %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 %s | FileCheck %s
; CHECK: s_buffer_load_u16 {{s[0-9]+}}, s[0:3], s4 offset:0x0
