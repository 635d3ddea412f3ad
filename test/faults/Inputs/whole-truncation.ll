; The half is read from a whole register.
; llc: -mcpu=gfx1100 -mattr=+real-true16
; llc: -mcpu=tahiti
; mixed_precision must: v_(fma|mad|mac|add)
target triple = "amdgcn-mesa-mesa3d"
define float @mixed_precision(i32 %bits, half %b, float %c) {
  %low = trunc i32 %bits to i16
  %a = bitcast i16 %low to half
  %x = fpext half %a to float
  %y = fpext half %b to float
  %v = call float @llvm.fmuladd(float %x, float %y, float %c)
  ret float %v
}
