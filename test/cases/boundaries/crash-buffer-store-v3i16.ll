; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: a dword and a short store, or a diagnostic.
; 22.1.8 dag: FAILS: signal 5
; 22.1.8 gisel: FAILS: LLVM ERROR: unable to legalize instruction: %2:_(<3 x s16>) = G_BUILD_VECTOR %11:_(s16), %12:_(s16), %13:_(s16) (in func
define amdgpu_cs void @f(ptr addrspace(8) inreg %r, i32 %o, <3 x i16> %d, ptr addrspace(1) %out) {
  call void @llvm.amdgcn.raw.ptr.buffer.store(<3 x i16> %d, ptr addrspace(8) %r, i32 %o, i32 0, i32 0)
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK-DAG: buffer_store_dword {{v[0-9]+}}, v0, s[0:3], 0 offen{{$}}
; CHECK-DAG: buffer_store_short {{v[0-9]+}}, v0, s[0:3], 0 offen offset:4{{$}}
; CHECK-NOT: buffer_store
