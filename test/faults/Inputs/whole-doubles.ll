; gfx6 has no instruction that rounds a double to a whole number. Nor does the code need a fraction.
; llc: -mcpu=gfx600
; llc: -mcpu=gfx900
; workaround: whole-doubles
; unproved
; floor never: v_fract
; run: --kernel=floor --grid=7 f64[]:-2.5,2.5,1e17,-1e-20,-0,inf,-3 => -3,2,1e+17,-1,-0,inf,-3
; run: --kernel=ceil --grid=6 f64[]:-2.5,2.5,-0.25,1e-20,-inf,3 => -2,3,-0,1,-inf,3
; run: --kernel=nearest --grid=6 f64[]:-2.5,3.5,-0.25,0.5,1e17,-inf => -2,4,-0,0,1e+17,-inf
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @floor(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr addrspace(1) %data, i32 %id
  %x = load double, ptr addrspace(1) %at
  %r = call double @llvm.floor(double %x)
  store double %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @ceil(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr addrspace(1) %data, i32 %id
  %x = load double, ptr addrspace(1) %at
  %r = call double @llvm.ceil(double %x)
  store double %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @nearest(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr double, ptr addrspace(1) %data, i32 %id
  %x = load double, ptr addrspace(1) %at
  %r = call double @llvm.rint(double %x)
  store double %r, ptr addrspace(1) %at
  ret void
}
