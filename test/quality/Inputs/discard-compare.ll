; An alpha test names the lanes that it kills.
; llc: -O3 -mcpu=gfx1030
; alpha_test must: v_cmp_gt_f32
; alpha_test never: s_andn2[\s\S]*s_andn2
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @alpha_test(float %alpha) {
  %keep = fcmp uge float %alpha, 0.5
  call void @llvm.amdgcn.kill(i1 %keep)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %alpha, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
