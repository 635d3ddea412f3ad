; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0
; Right result: buffer_load_dwordx3, as GlobalISel emits.
; 22.1.8 dag: FAILS: LLVM ERROR: Do not know how to promote this operator!
; 22.1.8 gisel: buffer_load_dwordx3 v[3:5], v0, s[0:3], 0 offen
define amdgpu_cs void @f(ptr addrspace(8) inreg %r, i32 %o, ptr addrspace(1) %out) {
  %v = call i96 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %r, i32 %o, i32 0, i32 0)
  store i96 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: buffer_load_dwordx3 {{v\[[0-9:]+\]}}, v0, s[0:3], 0 offen{{$}}
