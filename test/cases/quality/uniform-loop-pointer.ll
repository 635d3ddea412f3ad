; GlobalISel moves a uniform loop pointer and counter to VGPRs: the s_load becomes a global_load.
; Source: GEGL fir_hor_blur, darktable colorchecker, piglit gegl-fir-get-mean-component.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 7, GlobalISel 11, best 7 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @sum_table(ptr addrspace(4) inreg %table, i32 inreg %n, float %x) {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(4) [ %table, %entry ], [ %p.next, %loop ]
  %left = phi i32 [ %n, %entry ], [ %left.next, %loop ]
  %sum = phi float [ %x, %entry ], [ %sum.next, %loop ]
  %w = load float, ptr addrspace(4) %p, align 4
  %sum.next = fadd float %sum, %w
  %p.next = getelementptr inbounds i8, ptr addrspace(4) %p, i64 4
  %left.next = add i32 %left, -1
  %done = icmp eq i32 %left.next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret float %sum.next
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
