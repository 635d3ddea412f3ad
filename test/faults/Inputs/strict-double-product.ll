; llc: -mcpu=gfx1201
; workaround: intrinsic-forms
; product must: v_mul_f64
target triple = "amdgcn-amd-amdhsa"

define double @product(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}
