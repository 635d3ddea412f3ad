; Signs, carries and constants that need no instruction of their own.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1201
; run: --kernel=negative --grid=8 i32[8] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 0,0,-1,0,-1,0,-1,0
; negative never: v_cmp
; run: --kernel=multiple --grid=8 i32[8] i32[]:0,1,5,-1,-6,25,26,2147483645 => 1,0,1,1,1,1,0,1
; multiple never: v_sub
; run: --kernel=overflows --grid=6 i32[6] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896,2147483647,1,-2147483648,-1 => 0,0,0,0,1,1
; overflows never: s_xor
; run: --kernel=short_select --grid=4 f32[4] f32[]:0,5,-0,5,nan,5,-1,7 => 5,5,5,1
; short_select must: cndmask_b32(_e32)? v\d+, 1.0,
; run: --kernel=borrow --grid=4 i32[4] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => -1,2147483647,2147418112,-305452666
; borrow never: v_sub_nc
; run: --kernel=uniform_mask --grid=8 --group=1 i64[8] i64[]:0,1,-1,9223372036854775807,-9223372036854775808,4294967296,4294967295,-81985529216486896 => 0,1,1121501860462591,1121501860462591,0,0,131071,202310139523600
; uniform_mask never: s_and_b64
; run: --kernel=uniform_wide --grid=8 --group=1 i64[8] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 0,0,0,1,0,1,0,1
; uniform_wide never: s_bfe
; run: --kernel=uniform_step --grid=8 --group=1 i32[8] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 41,41,41,42,41,42,41,42
; uniform_step must: s_cselect_b32 s\d+, 42, 41
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @negative(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %n = icmp slt i32 %a, 0
  %r = sext i1 %n to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @multiple(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %m = urem i32 %a, 5
  %z = icmp eq i32 %m, 0
  %r = zext i1 %z to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @overflows(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %s = call { i32, i1 } @llvm.sadd.with.overflow(i32 %a, i32 %b)
  %o = extractvalue { i32, i1 } %s, 1
  %r = zext i1 %o to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @short_select(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x float], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile float, ptr addrspace(1) %pa
  %pb = getelementptr [2 x float], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile float, ptr addrspace(1) %pb
  %t = fcmp olt float %a, 0.0
  %r = select i1 %t, float 1.0, float %b
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @borrow(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %t = icmp ugt i32 %a, %b
  %m = sext i1 %t to i32
  %d = sub i32 %a, %b
  %r = add i32 %d, %m
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_mask(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr i64, ptr addrspace(4) %in, i32 %id
  %a = load i64, ptr addrspace(4) %pa
  %r = and i64 %a, 1121501860462591
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_wide(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr i32, ptr addrspace(4) %in, i32 %id
  %a = load i32, ptr addrspace(4) %pa
  %t = icmp sgt i32 %a, 5
  %r = zext i1 %t to i64
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_step(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr i32, ptr addrspace(4) %in, i32 %id
  %a = load i32, ptr addrspace(4) %pa
  %t = icmp sgt i32 %a, 5
  %r = select i1 %t, i32 42, i32 41
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
