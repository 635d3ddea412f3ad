; A step by one that a compare chooses is its carry, and a difference that may not fit a minimum.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=up --grid=6 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-1,-1 => 6,3,0,0,8,0
; up never: cndmask
; run: --kernel=up_unless --grid=6 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-1,-1 => 6,3,-1,1,8,0
; up_unless never: cndmask
; run: --kernel=down --grid=6 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-1,-1 => 5,2,-2,0,7,-1
; down never: cndmask
; run: --kernel=down_unless --grid=6 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-1,-1 => 4,3,-2,0,6,-2
; down_unless never: cndmask
; run: --kernel=uniform_up --grid=6 --group=1 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-1,-1 => 6,3,0,0,8,0
; uniform_up never: cselect
; run: --kernel=fitted --grid=6 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-1,-1 => 2,3,-2,0,0,0
; fitted never: v_cmp
; run: --kernel=remainder --grid=5 i32[5] i32[]:5,3,3,5,-1,1,-1,7,-2,-1 => 2,3,0,3,-2
; remainder never: v_cmp
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @up(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %f = icmp uge i32 %a, %b
  %n = add i32 %a, 1
  %r = select i1 %f, i32 %n, i32 %a
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @up_unless(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %f = icmp slt i32 %a, %b
  %n = add i32 %a, 1
  %r = select i1 %f, i32 %a, i32 %n
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @down(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %f = icmp slt i32 %a, %b
  %n = add i32 %a, -1
  %r = select i1 %f, i32 %n, i32 %a
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @down_unless(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %f = icmp ult i32 %a, %b
  %n = add i32 %a, -1
  %r = select i1 %f, i32 %a, i32 %n
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_up(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %f = icmp uge i32 %a, %b
  %n = add i32 %a, 1
  %r = select i1 %f, i32 %n, i32 %a
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @fitted(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %f = icmp ult i32 %a, %b
  %n = sub i32 %a, %b
  %r = select i1 %f, i32 %a, i32 %n
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @remainder(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %r = urem i32 %a, %b
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
