; Eleven lanes reduce in groups of eight, so some read a lane that is off.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1201
; tuning: fused-reductions
; run: --kernel=sum --grid=11 f32[11] f32[]:1,2,4,8,16,-0,1e-40,128,3,inf,5 => 159,159,159,159,159,159,159,159,inf,inf,32
; sum never: v_mov_b32_dpp
; run: --kernel=product --grid=11 f32[11] f32[]:1,2,4,8,16,-0,1e-40,128,3,inf,5 => -0,-0,-0,-0,-0,-0,-0,-0,inf,inf,50625
; product never: v_mov_b32_dpp
; run: --kernel=most --grid=11 f32[11] f32[]:1,2,4,8,16,-0,1e-40,nan,3,inf,5 => 16,16,16,16,16,16,16,16,inf,inf,5
; most never: v_mov_b32_dpp
; run: --kernel=total --grid=11 i32[11] i32[]:1,2,4,8,-16,32,64,2147483647,3,-1,5 => -2147483554,-2147483554,-2147483554,-2147483554,-2147483554,-2147483554,-2147483554,-2147483554,12,12,32
; total never: v_mov_b32_dpp
; run: --kernel=parity --grid=11 i32[11] i32[]:1,2,4,8,-16,32,64,2147483647,3,-1,5 => -2147483552,-2147483552,-2147483552,-2147483552,-2147483552,-2147483552,-2147483552,-2147483552,0,0,0
; parity never: v_mov_b32_dpp
; run: --kernel=least --grid=11 i32[11] i32[]:1,2,4,8,-16,32,64,2147483647,3,-1,5 => -16,-16,-16,-16,-16,-16,-16,-16,-1,-1,3
; least never: v_mov_b32_dpp
; least never: v_min_i32_e
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %m0 = call float @llvm.amdgcn.update.dpp(float %a, float %a, i32 78, i32 15, i32 15, i1 false)
  %s0 = fadd float %m0, %a
  %m1 = call float @llvm.amdgcn.update.dpp(float %s0, float %s0, i32 276, i32 15, i32 10, i1 false)
  %o = call float @llvm.amdgcn.update.dpp(float %m1, float %s0, i32 260, i32 15, i32 5, i1 false)
  %s1 = fadd float %o, %s0
  %m2 = call float @llvm.amdgcn.update.dpp(float %s1, float %s1, i32 177, i32 15, i32 15, i1 false)
  %r = fadd float %m2, %s1
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @product(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %m0 = call float @llvm.amdgcn.update.dpp(float %a, float %a, i32 78, i32 15, i32 15, i1 false)
  %s0 = fmul float %m0, %a
  %m1 = call float @llvm.amdgcn.update.dpp(float %s0, float %s0, i32 276, i32 15, i32 10, i1 false)
  %o = call float @llvm.amdgcn.update.dpp(float %m1, float %s0, i32 260, i32 15, i32 5, i1 false)
  %s1 = fmul float %o, %s0
  %m2 = call float @llvm.amdgcn.update.dpp(float %s1, float %s1, i32 177, i32 15, i32 15, i1 false)
  %r = fmul float %m2, %s1
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @most(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %m0 = call float @llvm.amdgcn.update.dpp(float %a, float %a, i32 78, i32 15, i32 15, i1 false)
  %s0 = call float @llvm.maxnum(float %a, float %m0)
  %m1 = call float @llvm.amdgcn.update.dpp(float %s0, float %s0, i32 276, i32 15, i32 10, i1 false)
  %o = call float @llvm.amdgcn.update.dpp(float %m1, float %s0, i32 260, i32 15, i32 5, i1 false)
  %s1 = call float @llvm.maxnum(float %s0, float %o)
  %m2 = call float @llvm.amdgcn.update.dpp(float %s1, float %s1, i32 177, i32 15, i32 15, i1 false)
  %r = call float @llvm.maxnum(float %s1, float %m2)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @total(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %m0 = call i32 @llvm.amdgcn.update.dpp(i32 %a, i32 %a, i32 78, i32 15, i32 15, i1 false)
  %s0 = add i32 %m0, %a
  %m1 = call i32 @llvm.amdgcn.update.dpp(i32 %s0, i32 %s0, i32 276, i32 15, i32 10, i1 false)
  %o = call i32 @llvm.amdgcn.update.dpp(i32 %m1, i32 %s0, i32 260, i32 15, i32 5, i1 false)
  %s1 = add i32 %o, %s0
  %m2 = call i32 @llvm.amdgcn.update.dpp(i32 %s1, i32 %s1, i32 177, i32 15, i32 15, i1 false)
  %r = add i32 %m2, %s1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @parity(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %m0 = call i32 @llvm.amdgcn.update.dpp(i32 %a, i32 %a, i32 78, i32 15, i32 15, i1 false)
  %s0 = xor i32 %m0, %a
  %m1 = call i32 @llvm.amdgcn.update.dpp(i32 %s0, i32 %s0, i32 276, i32 15, i32 10, i1 false)
  %o = call i32 @llvm.amdgcn.update.dpp(i32 %m1, i32 %s0, i32 260, i32 15, i32 5, i1 false)
  %s1 = xor i32 %o, %s0
  %m2 = call i32 @llvm.amdgcn.update.dpp(i32 %s1, i32 %s1, i32 177, i32 15, i32 15, i1 false)
  %r = xor i32 %m2, %s1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @least(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %m0 = call i32 @llvm.amdgcn.update.dpp(i32 %a, i32 %a, i32 78, i32 15, i32 15, i1 false)
  %s0 = call i32 @llvm.smin(i32 %a, i32 %m0)
  %m1 = call i32 @llvm.amdgcn.update.dpp(i32 %s0, i32 %s0, i32 276, i32 15, i32 10, i1 false)
  %o = call i32 @llvm.amdgcn.update.dpp(i32 %m1, i32 %s0, i32 260, i32 15, i32 5, i1 false)
  %s1 = call i32 @llvm.smin(i32 %s0, i32 %o)
  %m2 = call i32 @llvm.amdgcn.update.dpp(i32 %s1, i32 %s1, i32 177, i32 15, i32 15, i1 false)
  %r = call i32 @llvm.smin(i32 %s1, i32 %m2)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
