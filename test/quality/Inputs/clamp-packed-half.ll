; So is the same bound on two halves.
; llc: -O3 -mcpu=gfx1030
; saturate must: v_pk_mul_f16 .* clamp
; saturate never: v_pk_m(in|ax)
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps <2 x half> @saturate(<2 x half> %a, <2 x half> %b) {
  %m = fmul <2 x half> %a, %b
  %lo = call <2 x half> @llvm.maxnum.v2f16(<2 x half> %m, <2 x half> zeroinitializer)
  %r = call <2 x half> @llvm.minnum.v2f16(<2 x half> %lo, <2 x half> splat (half 1.0))
  ret <2 x half> %r
}
