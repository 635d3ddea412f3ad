; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: offen offset:16 and no v_or, as SelectionDAG emits.
; 22.1.8 dag: buffer_load_dword v0, v0, s[0:3], 0 offen offset:16
; 22.1.8 gisel: v_or_b32_e32 v0, 16, v0 | buffer_load_dword v0, v0, s[0:3], 0 offen
define amdgpu_cs void @f(ptr addrspace(8) inreg %r, i32 %x, ptr addrspace(1) %out) {
  %o = or disjoint i32 %x, 16
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %r, i32 %o, i32 0, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK-NOT: v_or
; CHECK: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], 0 offen offset:16
