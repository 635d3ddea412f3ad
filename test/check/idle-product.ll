; A product with one may take no instruction, and what reads it is still proved.

; RUN: wavesel check %s --mcpu=gfx1030 | FileCheck %s
; CHECK: accesses: 1 proved, 0 wrong, 0 timeout, 0 unsupported{{$}}

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @idle(ptr addrspace(1) inreg %p, float %a, float %b) {
  %same = fmul float %a, 1.0
  %negated = fmul float %b, -1.0
  %sum = fadd float %same, %negated
  store float %sum, ptr addrspace(1) %p
  ret void
}
