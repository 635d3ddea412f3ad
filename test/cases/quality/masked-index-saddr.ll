; Control: a masked lane index uses saddr. Must stay so.
; Source: written for this set.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 3, GlobalISel 3, best 3 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @sbox(ptr addrspace(1) inreg %table, i32 %raw) {
  %i = and i32 %raw, 255
  %wide = zext nneg i32 %i to i64
  %p = getelementptr inbounds nuw float, ptr addrspace(1) %table, i64 %wide
  %v = load float, ptr addrspace(1) %p, align 4
  ret float %v
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
