; Two halves are merged into a dword.
; llc: -mcpu=gfx1100 -O3
; workaround: merged-halves
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(3) %p) {
  store volatile <3 x i8> splat (i8 1), ptr addrspace(3) %p, align 16
  ret void
}
