; ARGS: --grid=6 f32[]:1.5,-2.25,3,0.125,5.5,-6,7,8.5,2,4 f32[]:0.5,4,-1,9,2.5,3,6,1,-3,11 f32:1.75
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %x, ptr addrspace(1) %y, float %scale) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr inbounds float, ptr addrspace(1) %x, i32 %id
  %y.at = getelementptr inbounds float, ptr addrspace(1) %y, i32 %id
  %a = load float, ptr addrspace(1) %x.at, align 4
  %b = load float, ptr addrspace(1) %y.at, align 4
  %product = fmul float %a, %scale
  %sum = fadd float %product, %b
  %difference = fsub float %product, %b
  %shifted = fadd float %difference, 3.25
  %less = fcmp olt float %sum, %shifted
  %chosen = select i1 %less, float %sum, float %a
  store float %chosen, ptr addrspace(1) %y.at, align 4
  store float %shifted, ptr addrspace(1) %x.at, align 4
  ret void
}
