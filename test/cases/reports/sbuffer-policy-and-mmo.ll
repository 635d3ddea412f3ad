; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100
; Reports: https://github.com/llvm/llvm-project/pull/209243 (merged 2026-07), https://github.com/llvm/llvm-project/pull/189890 (merged 2026-04)
; Right: four buffer_load_b128 at offsets 0/16/32/48, each with glc (policy operand is 1).
;   With -stop-after=finalize-isel each memory operand must be s128, at +0/+16/+32/+48.
;   No wrong value is claimed: the intrinsic is treated as reading invariant memory.
define amdgpu_ps <16 x float> @wide(<4 x i32> inreg %r, i32 %o) {
  %v = call <16 x float> @llvm.amdgcn.s.buffer.load.v16f32(<4 x i32> %r, i32 %o, i32 1)
  ret <16 x float> %v
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s | FileCheck %s
; CHECK-DAG: buffer_load_b128 v[0:3], {{v[0-9]+}}, s[0:3], 0 offen glc
; CHECK-DAG: buffer_load_b128 v[4:7], {{v[0-9]+}}, s[0:3], 0 offen offset:16 glc
; CHECK-DAG: buffer_load_b128 v[8:11], {{v[0-9]+}}, s[0:3], 0 offen offset:32 glc
; CHECK-DAG: buffer_load_b128 v[12:15], {{v[0-9]+}}, s[0:3], 0 offen offset:48 glc
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -stop-after=finalize-isel %s | FileCheck %s --check-prefix=MIR
; MIR: BUFFER_LOAD_DWORDX4_OFFEN {{.*}} invariant load (<4 x s32>) from %ir.r.rsrc,
; MIR: BUFFER_LOAD_DWORDX4_OFFEN {{.*}} invariant load (<4 x s32>) from %ir.r.rsrc + 16,
; MIR: BUFFER_LOAD_DWORDX4_OFFEN {{.*}} invariant load (<4 x s32>) from %ir.r.rsrc + 32,
; MIR: BUFFER_LOAD_DWORDX4_OFFEN {{.*}} invariant load (<4 x s32>) from %ir.r.rsrc + 48,
