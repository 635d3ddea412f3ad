; A select that limits a float is a minimum or a maximum, unless that would give
; another zero. The inputs are both zeros, denormals, infinities and NaNs.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; run: --kernel=positive --grid=12 i32[12] i32[]:0,-2147483648,1,-2147483647,2139095040,-8388608,2143289344,2139095041,1056964608,-1069547520,1086324736,1088421888 => 0,0,1,0,2139095040,0,0,0,1056964608,0,1086324736,1088421888
; positive never: v_cmp
; run: --kernel=positive_sum --grid=12 i32[12] i32[]:0,-2147483648,1,-2147483647,2139095040,-8388608,2143289344,2139095041,1056964608,-1069547520,1086324736,1088421888 => 0,0,0,0,2139095040,0,0,0,0,0,1084227584,1086324736
; positive_sum never: v_cmp|v_max\w+ v\d+, v\d+, v
; run: --kernel=unit --grid=12 i32[12] i32[]:0,-2147483648,1,-2147483647,2139095040,-8388608,2143289344,2139095041,1056964608,-1069547520,1086324736,1088421888 => 0,0,1,0,1065353216,0,0,0,1056964608,0,1065353216,1065353216
; unit never: v_cmp
; run: --kernel=not_negative --grid=12 i32[12] i32[]:0,-2147483648,1,-2147483647,2139095040,-8388608,2143289344,2139095041,1056964608,-1069547520,1086324736,1088421888 => 0,-2147483648,1,0,2139095040,0,0,0,1056964608,0,1086324736,1088421888
; not_negative must: v_cmp
; run: --kernel=negative --grid=12 i32[12] i32[]:0,-2147483648,1,-2147483647,2139095040,-8388608,2143289344,2139095041,1056964608,-1069547520,1086324736,1088421888 => 0,0,0,-2147483647,0,-8388608,0,0,0,-1069547520,0,0
; negative must: v_cmp
; run: --kernel=half_to_six --grid=12 i16[12] i16[]:0,-32768,1,-32767,31744,-1024,32256,31745,14336,-15872,17920,18176 => 0,-32768,1,-32767,17920,-1024,17920,17920,14336,-15872,17920,17920
; half_to_six never: v_cmp
; run: --kernel=positive_pair --grid=6 i16[12] i16[]:0,-32768,1,-32767,31744,-1024,32256,31745,14336,-15872,17920,18176 => 0,0,1,0,31744,0,0,0,14336,0,17920,18176
; positive_pair must: v_pk_max
; run: --kernel=double_to_zero --grid=12 i64[12] i64[]:0,-9223372036854775808,1,-9223372036854775807,9218868437227405312,-4503599627370496,9221120237041090560,9218868437227405313,4602678819172646912,-4609434218613702656,4618441417868443648,4619567317775286272 => 0,-9223372036854775808,0,-9223372036854775807,0,-4503599627370496,0,0,0,-4609434218613702656,0,0
; double_to_zero never: v_cmp
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @positive(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x0 = load float, ptr addrspace(1) %from
  %c0 = fcmp ogt float %x0, 0.0
  %x1 = select i1 %c0, float %x0, float 0.0
  %to = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %x1, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @positive_sum(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x = load float, ptr addrspace(1) %from
  %x0 = fadd float %x, -1.0
  %c0 = fcmp ogt float %x0, 0.0
  %x1 = select i1 %c0, float %x0, float 0.0
  %to = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %x1, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @unit(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x0 = load float, ptr addrspace(1) %from
  %c0 = fcmp ogt float %x0, 0.0
  %x1 = select i1 %c0, float %x0, float 0.0
  %c1 = fcmp olt float %x1, 1.0
  %x2 = select i1 %c1, float %x1, float 1.0
  %to = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %x2, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @not_negative(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x0 = load float, ptr addrspace(1) %from
  %c0 = fcmp oge float %x0, 0.0
  %x1 = select i1 %c0, float %x0, float 0.0
  %to = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %x1, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @negative(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x0 = load float, ptr addrspace(1) %from
  %c0 = fcmp olt float %x0, 0.0
  %x1 = select i1 %c0, float %x0, float 0.0
  %to = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %x1, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @half_to_six(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr half, ptr addrspace(1) %in, i32 %id
  %x0 = load half, ptr addrspace(1) %from
  %c0 = fcmp ole half %x0, 6.0
  %x1 = select i1 %c0, half %x0, half 6.0
  %to = getelementptr half, ptr addrspace(1) %out, i32 %id
  store half %x1, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @positive_pair(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <2 x half>, ptr addrspace(1) %in, i32 %id
  %x0 = load <2 x half>, ptr addrspace(1) %from
  %c0 = fcmp ogt <2 x half> %x0, zeroinitializer
  %x1 = select <2 x i1> %c0, <2 x half> %x0, <2 x half> zeroinitializer
  %to = getelementptr <2 x half>, ptr addrspace(1) %out, i32 %id
  store <2 x half> %x1, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @double_to_zero(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr double, ptr addrspace(1) %in, i32 %id
  %x0 = load double, ptr addrspace(1) %from
  %c0 = fcmp ole double %x0, 0.0
  %x1 = select i1 %c0, double %x0, double 0.0
  %to = getelementptr double, ptr addrspace(1) %out, i32 %id
  store double %x1, ptr addrspace(1) %to
  ret void
}
