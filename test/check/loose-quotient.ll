; The report names the form of an inexact division. Given code may have LLVM's form.

; RUN: wavesel check %s --mcpu=gfx1030 | FileCheck %s
; CHECK: accesses: 1 proved, 0 wrong, 0 timeout, 0 unsupported
; CHECK-NEXT: expansions accepted by shape: scaled-quotient (1)

; RUN: %llc -mcpu=gfx1030 -wavesel-disable-tuning=loose-quotients -stop-after=instruction-select %s -o %t.mir
; RUN: wavesel check %s --against=%t.mir | FileCheck %s --check-prefix=GIVEN
; GIVEN: accesses: 1 proved, 0 wrong, 0 timeout, 0 unsupported
; GIVEN-NEXT: files: 1 checked

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @quotient(ptr addrspace(1) inreg %p, float %a, float %b) "denormal-fp-math-f32"="ieee" {
  %r = fdiv float %a, %b, !fpmath !{float 2.5}
  store float %r, ptr addrspace(1) %p
  ret void
}
