; Each face of a cube, with a sign that the instruction takes in.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=id --grid=8 f32[8] f32[]:3,1,2,-3,1,2,1,3,2,1,-3,2,1,2,3,1,2,-3,0,-0,0,1e-40,inf,nan => 0,1,3,2,4,5,4,3
; id never: v_xor
; run: --kernel=sc --grid=8 f32[8] f32[]:3,1,2,-3,1,2,1,3,2,1,-3,2,1,2,3,1,2,-3,0,-0,0,1e-40,inf,nan => -2,2,1,1,1,-1,0,1e-40
; sc never: v_xor
; run: --kernel=tc --grid=8 f32[8] f32[]:3,1,2,-3,1,2,1,3,2,1,-3,2,1,2,3,1,2,-3,0,-0,0,1e-40,inf,nan => 1,1,-2,2,2,2,-0,-nan
; tc never: v_xor
; run: --kernel=ma --grid=8 f32[8] f32[]:3,1,2,-3,1,2,1,3,2,1,-3,2,1,2,3,1,2,-3,0,-0,0,1e-40,inf,nan => 6,-6,-6,6,6,-6,0,-inf
; ma never: v_xor
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @id(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile float, ptr addrspace(1) %pa
  %pb = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile float, ptr addrspace(1) %pb
  %pc = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile float, ptr addrspace(1) %pc
  %n = fneg float %b
  %r = call float @llvm.amdgcn.cubeid(float %a, float %n, float %c)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @sc(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile float, ptr addrspace(1) %pa
  %pb = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile float, ptr addrspace(1) %pb
  %pc = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile float, ptr addrspace(1) %pc
  %n = fneg float %b
  %r = call float @llvm.amdgcn.cubesc(float %a, float %n, float %c)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @tc(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile float, ptr addrspace(1) %pa
  %pb = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile float, ptr addrspace(1) %pb
  %pc = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile float, ptr addrspace(1) %pc
  %n = fneg float %b
  %r = call float @llvm.amdgcn.cubetc(float %a, float %n, float %c)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @ma(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile float, ptr addrspace(1) %pa
  %pb = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile float, ptr addrspace(1) %pb
  %pc = getelementptr [3 x float], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile float, ptr addrspace(1) %pc
  %n = fneg float %b
  %r = call float @llvm.amdgcn.cubema(float %a, float %n, float %c)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}
