; The bounds of the clamp are constants in SGPRs.
; workaround: median-constants
; llc: -mcpu=gfx900 -O0
; run: x16[1] f64:2.5 => 0x3c00
; run: x16[1] f64:0.5 => 0x3800
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, double %wide) {
  %x = fptrunc double %wide to half
  %above = call half @llvm.maxnum.f16(half %x, half 0.0)
  %within = call half @llvm.minnum.f16(half %above, half 1.0)
  store half %within, ptr addrspace(1) %out
  ret void
}
