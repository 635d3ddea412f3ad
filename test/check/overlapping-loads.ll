; A counterexample gives two loads of the same bytes one value.

; RUN: %llc -mcpu=gfx900 -stop-after=instruction-select %s -o %t.mir
; RUN: wavesel check %s --against=%t.mir
; RUN: sed 's/V_ADD_U32_e64/V_SUB_U32_e64/' %t.mir > %t.wrong.mir
; RUN: not wavesel check %s --against=%t.wrong.mir | FileCheck %s
; CHECK: wrong: @twice: the stored value differs
; CHECK: the dword loaded for %first = [[VALUE:0x[0-9a-f]+]]
; CHECK-NEXT: the dword loaded for %second = [[VALUE]]{{$}}

target triple = "amdgcn-amd-amdhsa"

define void @twice(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %first = load i32, ptr addrspace(1) %in
  store i32 0, ptr addrspace(1) %out
  %second = load i32, ptr addrspace(1) %in
  %sum = add i32 %first, %second
  store i32 %sum, ptr addrspace(1) %in
  ret void
}
