; OpenCL's tests of vectors give numbers, and its selects test those again.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=chosen --grid=8 f32[16] f32[]:1,2,nan,1,1,nan,nan,nan,inf,-inf,0,-0,-3,1e-40,2,1 => 4,2,2,2,4,2,2,2,2,4,4,2,4,2,2,2
; chosen never: v_cmp_\w+_i32
; run: --kernel=ordered --grid=4 i32[8] f32[]:1,2,nan,1,1,nan,nan,nan,inf,-inf,0,-0,-3,1e-40,2,1 => 0,-1,0,0,-1,-1,-1,-1
; ordered must: v_cmp_o_f32
; ordered never: v_cmp_u|s_x?or
; run: --kernel=both_numbers --grid=8 i32[8] f64[]:1,2,nan,1,1,nan,nan,nan,inf,-inf,0,-0,-3,1e-40,2,1 => 1,0,0,0,1,1,1,1
; both_numbers never: s_and
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @chosen(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <2 x float>, ptr addrspace(1) %in, i32 %id
  %a = load <2 x float>, ptr addrspace(1) %pa
  %x = extractelement <2 x float> %a, i64 0
  %y = extractelement <2 x float> %a, i64 1
  %p = fcmp olt float %x, 1.5
  %q = fcmp olt float %y, 0.0
  %s = sext i1 %p to i32
  %t = sext i1 %q to i32
  %u = insertelement <2 x i32> poison, i32 %s, i64 0
  %v = insertelement <2 x i32> %u, i32 %t, i64 1
  %m = icmp slt <2 x i32> %v, zeroinitializer
  %r = select <2 x i1> %m, <2 x float> splat (float 4.0), <2 x float> splat (float 2.0)
  %at = getelementptr <2 x float>, ptr addrspace(1) %out, i32 %id
  store <2 x float> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @ordered(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x <2 x float>], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile <2 x float>, ptr addrspace(1) %pa
  %pb = getelementptr [2 x <2 x float>], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile <2 x float>, ptr addrspace(1) %pb
  %p = fcmp uno <2 x float> %a, zeroinitializer
  %q = fcmp uno <2 x float> %b, zeroinitializer
  %s = sext <2 x i1> %p to <2 x i32>
  %t = sext <2 x i1> %q to <2 x i32>
  %u = or <2 x i32> %s, %t
  %m = icmp eq <2 x i32> %u, zeroinitializer
  %r = sext <2 x i1> %m to <2 x i32>
  %at = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @both_numbers(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x double], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile double, ptr addrspace(1) %pa
  %pb = getelementptr [2 x double], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile double, ptr addrspace(1) %pb
  %p = fcmp ord double %a, 0.0
  %q = fcmp ord double %b, 0.0
  %u = and i1 %p, %q
  %r = zext i1 %u to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
