; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=bonaire -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: num_records=16, x=0, s=32 must give 0; a soffset beyond the buffer defeats the check on gfx6/7 (erratum, U5). Keep soffset 0.
; 22.1.8 dag: v_add_i32_e32 v0, vcc, s4, v0 | buffer_load_dword v0, v0, s[0:3], 0 offen
; 22.1.8 gisel: buffer_load_dword v0, v0, s[0:3], s4 offen
define amdgpu_cs void @f(<4 x i32> inreg %r, i32 inreg %s, i32 %x, ptr addrspace(1) %out) {
  %o = add nuw i32 %x, %s
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %o, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=bonaire %s | FileCheck %s
; CHECK: v_add_i32_e32 v0, vcc, s4, v0
; CHECK: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], 0 offen{{$}}
