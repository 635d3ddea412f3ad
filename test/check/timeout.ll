; The machine code is wrong only if %x and %y are the factors of a product of two large primes.
; That is neither proved nor refuted.

; RUN: sed 's/i1 %hit, i64 4,/i1 %hit, i64 8,/' %s \
; RUN:   | %llc -mcpu=gfx1030 -stop-after=instruction-select -o %t.mir
; RUN: %S/Inputs/status %s --mcpu=gfx1030 --against=%t.mir --timeout=0.05 | FileCheck %s
; CHECK: timeout: @f: the solver could not tell whether the address differs
; CHECK: accesses: 0 proved, 0 wrong, 1 timeout, 0 unsupported
; CHECK: exit 3

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @f(ptr addrspace(1) %p, i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %product = mul i64 %a, %b
  %hit = icmp eq i64 %product, 8539734250799242291
  %offset = select i1 %hit, i64 4, i64 0
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  store i32 0, ptr addrspace(1) %q, align 4
  ret void
}
