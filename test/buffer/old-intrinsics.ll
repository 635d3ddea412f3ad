; The intrinsics that LLVM has removed become today's, not calls of external functions.
; RUN: %select -mcpu=gfx900 %s | FileCheck %s --implicit-check-not=s_swappc

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: load_and_store:
; CHECK: buffer_load_dwordx4 v[{{.*}}], v{{[0-9]+}}, s[0:3], 0 offen glc{{$}}
; CHECK: buffer_store_format_xyzw {{.*}} idxen offset:16 slc
define amdgpu_ps void @load_and_store(<4 x i32> inreg %rsrc, i32 %x, i32 %i) {
  %v = call <4 x float> @llvm.amdgcn.buffer.load.v4f32(<4 x i32> %rsrc, i32 0, i32 %x, i1 true, i1 false)
  call void @llvm.amdgcn.buffer.store.format.v4f32(<4 x float> %v, <4 x i32> %rsrc, i32 %i, i32 16, i1 false, i1 true)
  ret void
}

; CHECK-LABEL: atomics:
; CHECK: buffer_atomic_umax v0, off, s[0:3], 0 offset:8 glc slc
; CHECK: buffer_atomic_cmpswap v[{{.*}}], off, s[0:3], 0 offset:12{{$}}
define amdgpu_ps void @atomics(<4 x i32> inreg %rsrc, i32 %x) {
  %old = call i32 @llvm.amdgcn.buffer.atomic.umax.i32(i32 %x, <4 x i32> %rsrc, i32 0, i32 8, i1 true)
  call i32 @llvm.amdgcn.buffer.atomic.cmpswap(i32 1, i32 %old, <4 x i32> %rsrc, i32 0, i32 12, i1 false)
  ret void
}

; CHECK-LABEL: typed:
; CHECK: tbuffer_load_format_x v0, v0, s[0:3], s4 format:[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT] offen offset:20 glc
define amdgpu_ps float @typed(<4 x i32> inreg %rsrc, i32 inreg %s, i32 %x) {
  %v = call float @llvm.amdgcn.tbuffer.load.f32(<4 x i32> %rsrc, i32 0, i32 %x, i32 %s, i32 20, i32 4, i32 7, i1 true, i1 false)
  ret float %v
}

declare <4 x float> @llvm.amdgcn.buffer.load.v4f32(<4 x i32>, i32, i32, i1, i1)
declare void @llvm.amdgcn.buffer.store.format.v4f32(<4 x float>, <4 x i32>, i32, i32, i1, i1)
declare i32 @llvm.amdgcn.buffer.atomic.umax.i32(i32, <4 x i32>, i32, i32, i1)
declare i32 @llvm.amdgcn.buffer.atomic.cmpswap(i32, i32, <4 x i32>, i32, i32, i1)
declare float @llvm.amdgcn.tbuffer.load.f32(<4 x i32>, i32, i32, i32, i32, i32, i32, i1, i1)
