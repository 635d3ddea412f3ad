; A sum of doubles rounds to nearest after a callee's conversion has rounded upward.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; run: --kernel=k --grid=1 f64[1] f32:1 f64:0x1p-80 => 1
; workaround: leaked-rounding
target triple = "amdgcn-amd-amdhsa"
define internal half @upward(float %x) noinline {
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  ret half %r
}
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, double %tiny) {
  %short = call half @upward(float %x)
  %long = fpext half %short to double
  %sum = fadd double %long, %tiny
  store double %sum, ptr addrspace(1) %out
  ret void
}
