; Each generic instruction counts once, and as ours only if LLVM selects no part of it.
; RUN: %llc -mcpu=gfx1030 -wavesel-stats=%t.json %s -o /dev/null
; RUN: FileCheck %s < %t.json
; RUN: %llc -mcpu=gfx1030 -wavesel-stats=%t.json -wavesel-disable-rule=float_arithmetic %s -o /dev/null
; RUN: FileCheck %s --check-prefix=WITHOUT < %t.json
; CHECK: "instructions": {
; CHECK-NEXT: "ours": 2,
; CHECK-NEXT: "llvm": 1
; WITHOUT: "ours": 0,
; WITHOUT-NEXT: "llvm": 3
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(float %a, float %b) {
  %sum = fadd float %a, %b
  %face = call float @llvm.amdgcn.cubeid(float %sum, float %a, float %b)
  %product = fmul float %face, %b
  ret float %product
}
