; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: buffer_load_ushort, as SelectionDAG emits.
; 22.1.8 dag: buffer_load_ushort v0, v0, s[0:3], 0 offen
; 22.1.8 gisel: FAILS: LLVM ERROR: unable to translate instruction: call llvm.amdgcn.raw.ptr.buffer.load.bf16 (in function: f)
define amdgpu_cs void @f(ptr addrspace(8) inreg %r, i32 %o, ptr addrspace(1) %out) {
  %v = call bfloat @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %r, i32 %o, i32 0, i32 0)
  store bfloat %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: buffer_load_ushort {{v[0-9]+}}, v0, s[0:3], 0 offen{{$}}
