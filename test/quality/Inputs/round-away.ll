; Rounding ties away from zero takes one sum, which must not round up what is below a tie.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; tuning: short-roundings
; run: --kernel=single --grid=11 f32[11] f32[]:0.49999997,0.5,-0.5,-0.49999997,2.5,8388607.5,8388609,-0,inf,1e-40,-1.4999999 => 0,1,-1,-0,3,8388608,8388609,-0,inf,0,-1
; single never: v_cmp
; run: --kernel=wide --grid=7 f64[7] f64[]:0.49999999999999994,0.5,-2.5,4503599627370495.5,4503599627370497,-0,-inf => 0,1,-3,4503599627370496,4503599627370497,-0,-inf
; wide never: v_cmp
; run: --kernel=pair --grid=4 f16[8] f16[]:0.4998,0.5,-2.5,1023.5,1025,-0,65504,-0.4998 => 0,1,-3,1024,1025,-0,65504,-0
; pair never: v_cmp
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @single(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %r = call float @llvm.round(float %a)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @wide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr double, ptr addrspace(1) %in, i32 %id
  %a = load double, ptr addrspace(1) %pa
  %r = call double @llvm.round(double %a)
  %at = getelementptr double, ptr addrspace(1) %out, i32 %id
  store double %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @pair(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <2 x half>, ptr addrspace(1) %in, i32 %id
  %a = load <2 x half>, ptr addrspace(1) %pa
  %r = call <2 x half> @llvm.round(<2 x half> %a)
  %at = getelementptr <2 x half>, ptr addrspace(1) %out, i32 %id
  store <2 x half> %r, ptr addrspace(1) %at
  ret void
}
