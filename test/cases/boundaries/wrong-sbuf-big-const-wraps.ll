; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: x=-8192 must read offset 0; this is offset 0x100000000. Without nuw no part of the constant may go to soffset.
; 22.1.8 dag: s_movk_i32 s4, 0x1ffc | buffer_load_dword v0, v0, s[0:3], s4 offen offset:4
; 22.1.8 gisel: s_movk_i32 s4, 0x1fff | buffer_load_dword v0, v0, s[0:3], s4 offen offset:1
define amdgpu_cs void @f(<4 x i32> inreg %r, i32 %x, ptr addrspace(1) %out) {
  %o = add i32 %x, 8192
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %o, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: v_add_u32_e32 v0, 0x2000, v0
; CHECK: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], 0 offen{{$}}
