; One bound of a half, on a chip with 16-bit registers.
; llc: -mcpu=gfx1100
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps half @f(half %x, half %y) {
  %sum = fadd half %x, %y
  %below = call half @llvm.minnum.f16(half %sum, half 0.0)
  ret half %below
}
