; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: two dwordx4 loads, or a diagnostic.
; 22.1.8 dag: FAILS: LLVM ERROR: Cannot select: v8i32,ch = AMDGPUISD::BUFFER_LOAD<(dereferenceable load (s256) from %ir.r, align 1, addrspace
; 22.1.8 gisel: FAILS: LLVM ERROR: cannot select: %10:vreg_256(<8 x s32>) = G_AMDGPU_BUFFER_LOAD %20:sgpr(<4 x s32>), %21:vgpr(s32), %1:vgpr, %
define amdgpu_cs void @f(ptr addrspace(8) inreg %r, i32 %o, ptr addrspace(1) %out) {
  %v = call <8 x i32> @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %r, i32 %o, i32 0, i32 0)
  store <8 x i32> %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: buffer_load_dwordx4 {{v\[[0-9:]+\]}}, v0, s[0:3], 0 offen{{$}}
; CHECK: buffer_load_dwordx4 {{v\[[0-9:]+\]}}, v0, s[0:3], 0 offen offset:16{{$}}
