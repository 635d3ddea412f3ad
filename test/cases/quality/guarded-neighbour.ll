; row < rows (unsigned) means row + 1 cannot wrap, so the two loads are adjacent and can merge.
; Source: ViennaCL ilu_form_neumann_matrix_kernel (CSR row starts).
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 18, GlobalISel 21, best 12 (assembles, never run):
;   v_cmp_gt_u32 vcc_lo, s2, v0
;   v_mov_b32 v1, 0
;   s_and_saveexec_b32 s2, vcc_lo
;   s_cbranch_execz done
;   v_mov_b32 v1, 0
;   v_lshlrev_b64 v[0:1], 2, v[0:1]
;   v_add_co_u32 v0, vcc_lo, s0, v0
;   v_add_co_ci_u32 v1, null, s1, v1, vcc_lo
;   global_load_dwordx2 v[0:1], v[0:1], off
;   v_sub_nc_u32 v1, v1, v0
;   done: s_or_b32 exec_lo, exec_lo, s2
;   v_mov_b32 v0, v1

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @row_length(ptr addrspace(1) inreg %starts, i32 inreg %rows, i32 %row) {
entry:
  %inside = icmp ult i32 %row, %rows
  br i1 %inside, label %body, label %exit
body:
  %next = add i32 %row, 1
  %row.wide = zext i32 %row to i64
  %next.wide = zext i32 %next to i64
  %p = getelementptr inbounds i32, ptr addrspace(1) %starts, i64 %row.wide
  %q = getelementptr inbounds i32, ptr addrspace(1) %starts, i64 %next.wide
  %begin = load i32, ptr addrspace(1) %p, align 4
  %end = load i32, ptr addrspace(1) %q, align 4
  %length = sub i32 %end, %begin
  br label %exit
exit:
  %r = phi i32 [ %length, %body ], [ 0, %entry ]
  %f = bitcast i32 %r to float
  ret float %f
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
