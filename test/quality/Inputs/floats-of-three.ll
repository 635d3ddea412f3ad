; Minima and maxima of three pass over a quiet NaN.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; k must: v_min3_f32
; k must: v_max3_f32
; run: f32[]:nan,-inf,2,0 => -inf,2,2,0
; run: f32[]:1,-3,nan,0 => -3,1,nan,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr <4 x float>, ptr addrspace(1) %data, i32 %lane
  %all = load <4 x float>, ptr addrspace(1) %place
  %a = extractelement <4 x float> %all, i32 0
  %b = extractelement <4 x float> %all, i32 1
  %c = extractelement <4 x float> %all, i32 2
  %d = extractelement <4 x float> %all, i32 3
  %minnum2 = call float @llvm.minnum.f32(float %a, float %b)
  %minnum = call float @llvm.minnum.f32(float %minnum2, float %c)
  %maxnum2 = call float @llvm.maxnum.f32(float %a, float %b)
  %maxnum = call float @llvm.maxnum.f32(float %maxnum2, float %c)
  %out0 = insertelement <4 x float> %all, float %minnum, i32 0
  %out1 = insertelement <4 x float> %out0, float %maxnum, i32 1
  store <4 x float> %out1, ptr addrspace(1) %place
  ret void
}
