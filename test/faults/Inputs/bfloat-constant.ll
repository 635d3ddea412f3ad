; The bits of the bfloat 3 are those of the half 2.125.
; workaround: bfloat-constants
; llc: -mcpu=gfx900 -O0
; llc: -mcpu=gfx1100
; run: f16[1] => 6.640625
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @square(ptr addrspace(1) %p) {
  %b = select i1 false, bfloat 1.0, bfloat 3.0
  %x = bitcast bfloat %b to half
  %r = call half @llvm.fma(half %x, half %x, half %x)
  store half %r, ptr addrspace(1) %p
  ret void
}
