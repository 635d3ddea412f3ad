; A uniform row pointer plus a fixed 32-bit lane offset is kept as a VGPR pair; saddr would do.
; (In ViennaCL vandermonde_prod only GlobalISel loses saddr; with a lane offset both do.)
; Source: a variant of ViennaCL vandermonde_prod.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 8, GlobalISel 13, best 6 (assembles, never run):
;   loop: global_store_dword v0, v1, s[0:1]
;   s_add_u32 s0, s0, s2
;   s_addc_u32 s1, s1, s3
;   s_add_i32 s4, s4, -1
;   s_cmp_lg_u32 s4, 0
;   s_cbranch_scc1 loop

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @fill_rows(ptr addrspace(1) inreg %rows, i64 inreg %pitch, i32 inreg %n, i32 %byte, float %v) {
entry:
  br label %loop
loop:
  %row = phi ptr addrspace(1) [ %rows, %entry ], [ %row.next, %loop ]
  %left = phi i32 [ %n, %entry ], [ %left.next, %loop ]
  %wide = zext i32 %byte to i64
  %p = getelementptr inbounds i8, ptr addrspace(1) %row, i64 %wide
  store float %v, ptr addrspace(1) %p, align 4
  %row.next = getelementptr inbounds i8, ptr addrspace(1) %row, i64 %pitch
  %left.next = add i32 %left, -1
  %done = icmp eq i32 %left.next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
