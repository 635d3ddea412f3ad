; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: buffer_load_dword ... offen glc, as SelectionDAG emits.
; 22.1.8 dag: buffer_load_dword v0, v0, s[0:3], 0 offen glc
; 22.1.8 gisel: buffer_load_dword v0, v0, s[0:3], 0 offen
define amdgpu_cs void @f(<4 x i32> inreg %r, i32 %o, ptr addrspace(1) %out) {
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %o, i32 1)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], 0 offen glc
