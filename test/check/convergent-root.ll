; A call that is marked convergent is still a plain root.

; RUN: wavesel check %s --mcpu=gfx900

target triple = "amdgcn-amd-amdhsa"

define <2 x float> @f(<2 x float> %x) {
  %root = call <2 x float> @llvm.sqrt(<2 x float> %x) convergent
  %r = fmul <2 x float> %root, %x
  ret <2 x float> %r
}
