; The branch bounds the index, so 4*i fits in 32 bits and saddr is legal.
; Source: written for this set.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 11, GlobalISel 14, best 8 (assembles, never run):
;   v_mov_b32 v1, 0
;   s_mov_b32 s2, exec_lo
;   v_cmpx_gt_u32 0x10000, v0
;   s_cbranch_execz done
;   v_lshlrev_b32 v0, 2, v0
;   global_load_dword v1, v0, s[0:1]
;   done: s_or_b32 exec_lo, exec_lo, s2
;   v_mov_b32 v0, v1

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @lookup(ptr addrspace(1) inreg %table, i32 %i) {
entry:
  %inside = icmp ult i32 %i, 65536
  br i1 %inside, label %body, label %exit
body:
  %wide = zext nneg i32 %i to i64
  %p = getelementptr inbounds nuw float, ptr addrspace(1) %table, i64 %wide
  %v = load float, ptr addrspace(1) %p, align 4
  br label %exit
exit:
  %r = phi float [ %v, %body ], [ 0.0, %entry ]
  ret float %r
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
