; A distance takes one instruction, also with the sum that it goes into.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=alone --grid=3 i32[3] i32[]:0,-1,-2147483648,1,7,7 => -1,2147483647,0
; alone must: v_sad_u32
; run: --kernel=summed --grid=3 i32[3] i32[]:0,-1,2,-2147483648,1,-1,7,7,3 => 1,2147483646,3
; summed must: v_sad_u32
; summed never: v_min|v_max
; run: --kernel=of_bytes --grid=3 i32[3] i32[]:0,255,2,511,1,-1,7,263,3 => 257,253,3
; of_bytes must: v_sad_u32
; of_bytes never: v_mad_[iu]64
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @alone(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %x = call i32 @llvm.umax(i32 %a, i32 %b)
  %y = call i32 @llvm.umin(i32 %a, i32 %b)
  %r = sub i32 %x, %y
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @summed(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = call i32 @llvm.umax(i32 %a, i32 %b)
  %y = call i32 @llvm.umin(i32 %a, i32 %b)
  %d = sub i32 %x, %y
  %r = add i32 %d, %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @of_bytes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = and i32 %a, 255
  %y = and i32 %b, 255
  %s = sub i32 %x, %y
  %d = call i32 @llvm.abs(i32 %s, i1 true)
  %r = add i32 %d, %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
