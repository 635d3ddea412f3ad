; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: x=16, s=-8 must read offset 8; soffset does not wrap, so this is offset 0x100000008. Keep the add, soffset 0.
; 22.1.8 dag: v_add_u32_e32 v0, s4, v0 | buffer_load_dword v0, v0, s[0:3], 0 offen
; 22.1.8 gisel: buffer_load_dword v0, v0, s[0:3], s4 offen
define amdgpu_cs void @f(<4 x i32> inreg %r, i32 inreg %s, i32 %x, ptr addrspace(1) %out) {
  %o = add i32 %x, %s
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %o, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: v_add_u32_e32 v0, s4, v0
; CHECK: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], 0 offen{{$}}
