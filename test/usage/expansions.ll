; Intrinsics that stock GlobalISel fails on, and that test/run/operations.test does not execute.

; RUN: %select -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s | FileCheck %s

; CHECK-LABEL: mask_each:
; CHECK-DAG: v_and_b32_e32 v0, -8, v0
; CHECK-DAG: v_and_b32_e32 v2, -16, v2
define <2 x ptr> @mask_each(<2 x ptr> %p) {
  %r = call <2 x ptr> @llvm.ptrmask(<2 x ptr> %p, <2 x i64> <i64 -8, i64 -16>)
  ret <2 x ptr> %r
}

; CHECK-LABEL: steps:
; CHECK-DAG: v_mov_b32_e32 v0, 0
; CHECK-DAG: v_mov_b32_e32 v1, 1
define <2 x i32> @steps() {
  %r = call <2 x i32> @llvm.stepvector()
  ret <2 x i32> %r
}

; CHECK-LABEL: partial_sums:
; CHECK-DAG: v_add3_u32 v0, v0, v2, v4
; CHECK-DAG: v_add3_u32 v1, v1, v3, v5
define <2 x i32> @partial_sums(<2 x i32> %sums, <4 x i32> %terms) {
  %r = call <2 x i32> @llvm.vector.partial.reduce.add(<2 x i32> %sums, <4 x i32> %terms)
  ret <2 x i32> %r
}

; CHECK-LABEL: second_is_active:
; CHECK: v_add_nc_u32_e64 v0, v0, 1 clamp
; CHECK: v_cmp_lt_u32_e32 vcc_lo, v0, v1
define i1 @second_is_active(i32 %base, i32 %count) {
  %mask = call <2 x i1> @llvm.get.active.lane.mask(i32 %base, i32 %count)
  %r = extractelement <2 x i1> %mask, i32 1
  ret i1 %r
}

; CHECK-LABEL: sine_and_cosine:
; CHECK-DAG: v_sin_f32_e32 v0,
; CHECK-DAG: v_cos_f32_e32 v1,
define {float, float} @sine_and_cosine(float %x) {
  %r = call {float, float} @llvm.sincos(float %x)
  ret {float, float} %r
}

; CHECK-LABEL: strict:
; CHECK: v_cvt_f32_i32
; CHECK: v_floor_f32
; CHECK: v_fma{{c?}}_f32
; CHECK: v_cvt_f64_f32
define double @strict(i32 %n) strictfp {
  %x = call float @llvm.experimental.constrained.sitofp(
      i32 %n, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %y = call float @llvm.experimental.constrained.floor(float %x, metadata !"fpexcept.strict")
  %z = call float @llvm.experimental.constrained.fmuladd(
      float %x, float %y, float %y, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %r = call double @llvm.experimental.constrained.fpext(float %z, metadata !"fpexcept.strict")
  ret double %r
}

; CHECK-LABEL: fill_and_stop:
; CHECK: global_store_dwordx4
; CHECK: s_trap 2
define void @fill_and_stop(ptr addrspace(1) %p) {
  call void @llvm.memset.inline(ptr addrspace(1) align 16 %p, i8 1, i64 16, i1 false)
  call void @llvm.ubsantrap(i8 1)
  ret void
}
