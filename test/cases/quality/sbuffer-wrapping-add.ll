; Control: this add may wrap, and neither selector folds it.
; Source: written for this set.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 3, GlobalISel 3, best 3 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @may_wrap(<4 x i32> inreg %rsrc, i32 inreg %offset) {
  %at = add i32 %offset, 16
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 %at, i32 0)
  ret float %v
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
