; The multiplication that stands for a division by a constant is found inside an address. A
; multiplier that is wrong for few dividends does not pass.

; RUN: wavesel check %s --mcpu=gfx900 | FileCheck %s
; RUN: wavesel check %s --mcpu=gfx1201 | FileCheck %s
; CHECK: accesses: 6 proved, 0 wrong, 0 timeout, 0 unsupported

; RUN: %llc -mcpu=gfx900 -stop-after=instruction-select %s -o - \
; RUN:   | sed 's/ -1431655765/ -1431655764/' > %t.mir
; RUN: %S/Inputs/status %s --mcpu=gfx900 --against=%t.mir | FileCheck %s --check-prefix=OFF
; OFF: wrong: @third: the address differs
; OFF: accesses: 4 proved, 2 wrong

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @third(ptr addrspace(1) inreg %p, i32 %x) {
  %index = udiv i32 %x, 3
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %index
  store i32 1, ptr addrspace(1) %q
  ret void
}

define amdgpu_cs void @seventh(ptr addrspace(1) inreg %p, i32 %x) {
  %index = udiv i32 %x, 7
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %index
  store i32 1, ptr addrspace(1) %q
  ret void
}

define amdgpu_cs void @signed(ptr addrspace(1) inreg %p, i32 %x) {
  %index = sdiv i32 %x, -7
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %index
  store i32 1, ptr addrspace(1) %q
  ret void
}

define amdgpu_cs void @remainder(ptr addrspace(1) inreg %p, i32 %x) {
  %index = urem i32 %x, 10
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %index
  store i32 1, ptr addrspace(1) %q
  ret void
}

define amdgpu_cs void @signed_remainder(ptr addrspace(1) inreg %p, i32 %x) {
  %index = srem i32 %x, 1000
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %index
  store i32 1, ptr addrspace(1) %q
  ret void
}

define amdgpu_cs void @both(ptr addrspace(1) inreg %p, i32 %x, i32 inreg %y) {
  %product = mul i32 %x, %y
  %sum = add i32 %product, 5
  %row = udiv i32 %sum, 24
  %column = urem i32 %sum, 24
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %row
  store i32 %column, ptr addrspace(1) %q
  ret void
}
