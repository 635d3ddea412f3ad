; LLVM expands a long division unless the divisor is a power of two, which it leaves to the combiner.
; workaround: odd-integers
; llc: -mcpu=gfx950 -O0
; llc: -mcpu=gfx1201
; run: i64[]:-21,-1,0,0 => -5,-1,-5,-1
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %x = load i128, ptr addrspace(1) %p
  %remainder = srem i128 %x, -8
  store i128 %remainder, ptr addrspace(1) %p
  %quotient = sdiv i128 %x, 4
  %next = getelementptr i128, ptr addrspace(1) %p, i32 1
  store i128 %quotient, ptr addrspace(1) %next
  ret void
}
