; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: soffset x, offset:0x10, as SelectionDAG emits.
; 22.1.8 dag: s_buffer_load_dword s0, s[0:3], s4 offset:0x10
; 22.1.8 gisel: s_or_b32 s4, s4, 16 | s_buffer_load_dword s0, s[0:3], s4 offset:0x0
define amdgpu_cs void @f(<4 x i32> inreg %r, i32 inreg %x, ptr addrspace(1) %out) {
  %o = or disjoint i32 %x, 16
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %o, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK-NOT: s_or
; CHECK: s_buffer_load_dword s0, s[0:3], s4 offset:0x10
