; GlobalISel cannot select a G_PHI of lane masks under a uniform branch.
; Source: darktable bloom_hblur; 25 corpus files fail on an s1 G_PHI.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 23, GlobalISel fails, best 23 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @either(i32 inreg %n, i32 inreg %flag, ptr addrspace(3) %p) {
entry:
  %divisor = and i32 %n, 65535
  %quotient = sdiv i32 1, %divisor
  %zero = icmp eq i32 %quotient, 0
  br i1 %zero, label %write, label %second
second:
  %skip = icmp eq i32 %flag, 0
  br i1 %skip, label %exit, label %write
write:
  store float 0.0, ptr addrspace(3) %p, align 4
  br label %exit
exit:
  ret void
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
