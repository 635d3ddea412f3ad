; Two uniform tests take one select, and so do two lane masks that a uniform test chooses between.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=uniform_below --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 9,5,1,0,7,2,3,2
; uniform_below never: s_(and|or)_b32
; run: --kernel=uniform_differs --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 9,5,1,0,7,2,3,2
; uniform_differs never: s_(and|or)_b32
; run: --kernel=uniform_above --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 9,5,1,0,7,2,3,2
; uniform_above never: s_(and|or)_b32
; run: --kernel=uniform_at_least --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 9,3,-1,0,7,2,-2147483648,1
; uniform_at_least never: s_(and|or)_b32
; run: --kernel=uniform_same --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 5,3,-1,0,-1,2,-2147483648,1
; uniform_same never: s_(and|or)_b32
; run: --kernel=uniform_is_three --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 5,5,1,0,-1,2,-2147483648,2
; uniform_is_three never: s_(and|or)_b32
; run: --kernel=uniform_not_all_ones --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 5,3,-1,0,7,2,-2147483648,1
; uniform_not_all_ones never: s_(and|or)_b32
; run: --kernel=uniform_logic --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 9,3,1,0,-1,2,3,1
; uniform_logic never: s_cmp_lg
; run: --kernel=masks --grid=8 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 9,3,1,0,-1,2,3,1
; masks never: (?s)cndmask.*cndmask|s_xor
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @uniform_below(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp ule i32 %a, %b
  %g = icmp ult i32 %b, %c
  %h = and i1 %f, %g
  %r = select i1 %h, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_differs(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp eq i32 %a, %b
  %g = icmp ne i32 %b, %c
  %h = and i1 %f, %g
  %r = select i1 %h, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_above(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp sge i32 %a, %b
  %g = icmp sgt i32 %b, %c
  %h = and i1 %f, %g
  %r = select i1 %h, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_at_least(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp slt i32 %a, %b
  %g = icmp sge i32 %b, %c
  %h = or i1 %f, %g
  %r = select i1 %h, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_same(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp ne i32 %a, %b
  %g = icmp eq i32 %b, %c
  %h = or i1 %f, %g
  %r = select i1 %h, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_is_three(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp uge i32 %a, %b
  %g = icmp eq i32 %b, 3
  %h = and i1 %f, %g
  %r = select i1 %h, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_not_all_ones(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp ult i32 %a, %b
  %g = icmp ne i32 %b, -1
  %h = or i1 %f, %g
  %r = select i1 %h, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_logic(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp ule i32 %a, %b
  %g = icmp sle i32 %b, %c
  %h = and i1 %f, %g
  %r = select i1 %h, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @masks(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %k = call i32 @llvm.amdgcn.readfirstlane(i32 %a)
  %u = icmp eq i32 %k, 5
  %v = icmp eq i32 %k, 6
  %f = icmp ult i32 %a, %b
  %g = icmp ult i32 %b, %c
  %h = icmp eq i32 %a, %c
  %i = select i1 %u, i1 %f, i1 %g
  %j = select i1 %v, i1 %h, i1 %i
  %r = select i1 %j, i32 %a, i32 %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
