; GlobalISel cannot legalise G_UCMP.
; Source: 9 hashcat kernels.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 4, GlobalISel fails, best 4 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @order(i32 %a, i32 %b) {
  %c = call i32 @llvm.ucmp.i32.i32(i32 %a, i32 %b)
  %f = bitcast i32 %c to float
  ret float %f
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
