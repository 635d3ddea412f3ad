; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: a dword and a short load, or a diagnostic.
; 22.1.8 dag: FAILS: LLVM ERROR: Do not know how to widen the result of this operator!
; 22.1.8 gisel: FAILS: LLVM ERROR: unable to legalize instruction: %12:_(s16), %13:_(s16), %14:_(s16) = G_UNMERGE_VALUES %10:_(<3 x s16>) (in f
define amdgpu_cs void @f(ptr addrspace(8) inreg %r, i32 %o, ptr addrspace(1) %out) {
  %v = call <3 x i16> @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %r, i32 %o, i32 0, i32 0)
  store <3 x i16> %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK-DAG: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], 0 offen{{$}}
; CHECK-DAG: buffer_load_ushort {{v[0-9]+}}, v0, s[0:3], 0 offen offset:4{{$}}
