; Guarded copies of one computation share it.
; llc: -O3 -mcpu=gfx1030
; lights never: v_max_f32[\s\S]*v_max_f32
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps float @lights(float inreg %rough, float %a, float %b) {
entry:
  %lit1 = fcmp ogt float %a, 0.0
  br i1 %lit1, label %one, label %between
one:
  %m1 = call float @llvm.maxnum.f32(float %rough, float 0.25)
  %x = fmul float %m1, %a
  br label %between
between:
  %sum = phi float [ %x, %one ], [ 0.0, %entry ]
  %lit2 = fcmp ogt float %b, 0.0
  br i1 %lit2, label %two, label %done
two:
  %m2 = call float @llvm.maxnum.f32(float %rough, float 0.25)
  %y = call float @llvm.fma.f32(float %m2, float %b, float %sum)
  br label %done
done:
  %r = phi float [ %y, %two ], [ %sum, %between ]
  ret float %r
}
