; Control: a masked uniform index goes in soffset. Must stay so.
; Source: written for this set.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 4, GlobalISel 4, best 4 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @pick(ptr addrspace(4) inreg %table, i32 inreg %raw) {
  %i = and i32 %raw, 255
  %wide = zext nneg i32 %i to i64
  %p = getelementptr inbounds nuw float, ptr addrspace(4) %table, i64 %wide
  %v = load float, ptr addrspace(4) %p, align 4
  ret float %v
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
