; An index that is promised to be uniform needs no waterfall loop.
; llc: -O3 -mcpu=gfx1030
; indexed must: s_load_dwordx8
; indexed never: s_cbranch
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps <4 x float> @indexed(ptr addrspace(4) inreg %table, <4 x i32> inreg %sampler, i32 %index, float %u, float %v) {
  %bytes = shl i32 %index, 6
  %wide = sext i32 %bytes to i64
  %p = getelementptr i8, ptr addrspace(4) %table, i64 %wide, !amdgpu.uniform !0
  %image = load <8 x i32>, ptr addrspace(4) %p, align 32, !invariant.load !0
  %t = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %u, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <4 x float> %t
}
!0 = !{}
