; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: s_buffer_load_dwordx2.
; 22.1.8 dag: FAILS: LLVM ERROR: Cannot select: i64 = AMDGPUISD::SBUFFER_LOAD<(dereferenceable invariant load (s64))> , Constant:i32<0>, Targ
; 22.1.8 gisel: FAILS: LLVM ERROR: cannot select: %9:sreg_64(s64) = G_AMDGPU_S_BUFFER_LOAD %0:sgpr(<4 x s32>), %10:sgpr(s32), 0 :: (dereference
define amdgpu_cs void @f(<4 x i32> inreg %r, ptr addrspace(1) %out) {
  %v = call i64 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 0, i32 0)
  store i64 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: s_buffer_load_dwordx2 {{s\[[0-9:]+\]}}, s[0:3], 0x0
