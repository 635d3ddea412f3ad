; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: buffer_load_ushort, or a diagnostic.
; 22.1.8 dag: FAILS: LLVM ERROR: Cannot select: i16 = AMDGPUISD::SBUFFER_LOAD<(dereferenceable invariant load (s16))> , , TargetConstant:i32<
; 22.1.8 gisel: FAILS: LLVM ERROR: cannot select: %10:sreg_32(s16) = G_AMDGPU_S_BUFFER_LOAD %0:sgpr(<4 x s32>), %1:sgpr(s32), 0 :: (dereference
define amdgpu_cs void @f(<4 x i32> inreg %r, i32 inreg %o, ptr addrspace(1) %out) {
  %v = call i16 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %o, i32 0)
  store i16 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: v_mov_b32_e32 [[AT:v[0-9]+]], s4
; CHECK: buffer_load_ushort {{v[0-9]+}}, [[AT]], s[0:3], 0 offen{{$}}
