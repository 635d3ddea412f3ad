; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: x=-16 must read offset 0. True only if voffset+imm wraps (U4: likely, but in no manual). Under every reading: keep the add.
; 22.1.8 dag: buffer_load_dword v0, v0, s[0:3], 0 offen offset:16
; 22.1.8 gisel: buffer_load_dword v0, v0, s[0:3], 0 offen offset:16
define amdgpu_cs void @f(ptr addrspace(8) inreg %r, i32 %x, ptr addrspace(1) %out) {
  %o = add i32 %x, 16
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %r, i32 %o, i32 0, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], 0 offen offset:16
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -wavesel-assume=none %s | FileCheck %s --check-prefix=NONE
; NONE: v_add_u32_e32 v0, 16, v0
; NONE: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], 0 offen{{$}}
