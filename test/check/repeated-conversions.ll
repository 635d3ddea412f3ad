; One value of the machine may stand for several conversions of the source, and a half may be
; widened both alone and within a mixed instruction.

; RUN: wavesel check %s --mcpu=gfx900 | FileCheck %s
; RUN: wavesel check %s --mcpu=gfx1100 | FileCheck %s
; CHECK-NOT: {{assumed|unsupported}}:
; CHECK: expansions accepted by shape: long-division

; Given code may have LLVM's own division, which is not modelled.
; RUN: %llc -mcpu=gfx900 -wavesel-disable-tuning=long-divisions -stop-after=instruction-select %s -o %t.mir
; RUN: not wavesel check %s --against=%t.mir | FileCheck %s --check-prefix=GIVEN
; GIVEN-NOT: {{wrong|unsupported}}:
; GIVEN: assumed: @quotient: it rests on G_UDIV
; GIVEN-NOT: {{wrong|unsupported}}:

target triple = "amdgcn-amd-amdhsa"

define i64 @quotient(i64 %a, i64 %b) {
  %r = udiv i64 %a, %b
  ret i64 %r
}

define float @widened(half %h, float %a, float %b, ptr addrspace(1) %p) {
  %x = fpext half %h to float
  store float %x, ptr addrspace(1) %p
  %product = fmul contract float %a, %x
  %sum = fadd contract float %product, %b
  ret float %sum
}
