; LLVM's combiner loads only the element that is taken of a vector. Its place is proved too.

; RUN: wavesel check %s --mcpu=gfx900 | FileCheck %s
; RUN: wavesel check %s --mcpu=gfx1201 --selector=gisel | FileCheck %s
; CHECK: accesses: 13 proved, 0 wrong, 0 timeout, 0 unsupported
; CHECK-NOT: wrong

; RUN: %llc -mcpu=gfx900 -stop-after=instruction-select %s -o %t.mir
; RUN: sed 's/S_MOV_B32 3$/S_MOV_B32 536870915/' %t.mir > %t.beyond.mir
; RUN: not wavesel check %s --against=%t.beyond.mir | grep 'wrong: @element: the address is that of no element'
; RUN: sed 's/S_MOV_B32 3$/S_MOV_B32 1/' %t.mir > %t.other.mir
; RUN: not wavesel check %s --against=%t.other.mir | grep 'wrong: @element: the stored value differs'

target triple = "amdgcn-amd-amdhsa"

define void @element(ptr addrspace(1) %p, ptr addrspace(1) %out, i32 %index) {
  %all = load <4 x i32>, ptr addrspace(1) %p
  %one = extractelement <4 x i32> %all, i32 %index
  store i32 %one, ptr addrspace(1) %out
  ret void
}

; Two stores reach the fourth dword, and the first is cut into pieces.
define void @overwritten(ptr addrspace(5) %p, i16 %x) {
  store <8 x i32> splat (i32 77), ptr addrspace(5) %p
  %at = getelementptr i8, ptr addrspace(5) %p, i32 12
  store i16 %x, ptr addrspace(5) %at
  ret void
}

; Two loads reach one byte, and the later one may come first.
define void @twice(ptr addrspace(1) noalias %p, ptr addrspace(1) noalias %out) {
  %all = load <4 x i32>, ptr addrspace(1) %p
  store <4 x i32> %all, ptr addrspace(1) %out
  %at = getelementptr i8, ptr addrspace(1) %p, i32 12
  %byte = load i8, ptr addrspace(1) %at
  %to = getelementptr i8, ptr addrspace(1) %out, i32 32
  store i8 %byte, ptr addrspace(1) %to
  ret void
}

; The legalizer takes the element before the truncation.
define void @truncated(ptr addrspace(1) %p, i32 %index) {
  %all = load <2 x i32>, ptr addrspace(1) %p
  %bytes = trunc <2 x i32> %all to <2 x i8>
  %one = extractelement <2 x i8> %bytes, i32 %index
  store i8 %one, ptr addrspace(1) %p
  ret void
}

; The index is a part of the vector.
define void @own_index(ptr addrspace(1) %p) {
  %all = load <2 x i64>, ptr addrspace(1) %p
  %index = load i32, ptr addrspace(1) %p
  %one = extractelement <2 x i64> %all, i32 %index
  store i64 %one, ptr addrspace(1) %p
  ret void
}

; The element is taken of a part, and the rest is read too.
define void @shuffled(ptr addrspace(1) %p, ptr addrspace(1) noalias %out, i32 %index) {
  %all = load <8 x i32>, ptr addrspace(1) %p
  %part = shufflevector <8 x i32> %all, <8 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %last = extractelement <8 x i32> %all, i32 7
  %one = extractelement <4 x i32> %part, i32 %index
  %sum = add i32 %one, %last
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
