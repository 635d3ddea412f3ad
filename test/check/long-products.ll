; The high half of a product of 64 bits is proved through its carries, and refuted without one.

; RUN: wavesel check %s --mcpu=gfx900 | FileCheck %s
; RUN: wavesel check %s --mcpu=gfx1201 | FileCheck %s
; CHECK: accesses: 3 proved, 0 wrong, 0 timeout, 0 unsupported

; RUN: %llc -mcpu=gfx900 -stop-after=instruction-select %s -o - \
; RUN:   | sed 's/S_ADDC_U32/S_ADD_U32/' > %t.mir
; RUN: %S/Inputs/status %s --mcpu=gfx900 --against=%t.mir | FileCheck %s --check-prefix=LOST
; LOST: wrong: @uniform: the stored value differs
; LOST: wrong: @seventh: the stored value differs

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @lanes(ptr addrspace(1) inreg %p, i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %whole = mul i128 %x, %y
  %shifted = lshr i128 %whole, 64
  %high = trunc i128 %shifted to i64
  store i64 %high, ptr addrspace(1) %p
  ret void
}

define amdgpu_cs void @uniform(ptr addrspace(1) inreg %p, i64 inreg %a, i64 inreg %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %whole = mul i128 %x, %y
  %shifted = lshr i128 %whole, 64
  %high = trunc i128 %shifted to i64
  store i64 %high, ptr addrspace(1) %p
  ret void
}

define amdgpu_cs void @seventh(ptr addrspace(1) inreg %p, i64 inreg %a) {
  %quotient = sdiv i64 %a, 7
  store i64 %quotient, ptr addrspace(1) %p
  ret void
}
