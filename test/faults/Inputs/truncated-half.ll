; A boolean in a whole VGPR comes from a 16-bit register.
; llc: -O0 -mcpu=gfx1100
; workaround: whole-truncation
; unproved
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i128 %x, i128 %y) {
  %r = call {i128, i1} @llvm.sadd.with.overflow(i128 %x, i128 %y)
  store {i128, i1} %r, ptr addrspace(1) %out
  ret void
}
