; Halves keep their denormals, though floats do not.
; llc: -mcpu=gfx900
; workaround: flushed-mix
; run: --kernel=narrowed --grid=3 f16[3] f16[]:6e-8,3,1e-5,-2,1,6e-8 => 1.7881393e-07,-2.002716e-05,5.9604645e-08
; run: --kernel=negated --grid=3 f16[3] f16[]:6e-8,3,1e-5,-2,1,6e-8 => -1.7881393e-07,2.002716e-05,-5.9604645e-08
; run: --kernel=widened --grid=3 f32[3] f16[]:6e-8,3,1e-5,-2,1,6e-8 => -1.1920929e-07,3.0040741e-05,0.99999994
; run: --kernel=quotient --grid=3 f16[3] f16[]:6e-8,0.5,1e-5,1e-6,1e-4,3e-6 => 1.1920929e-07,9.8828125,33.5625
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @narrowed(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x half], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile half, ptr addrspace(1) %pa
  %pb = getelementptr [2 x half], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile half, ptr addrspace(1) %pb
  %x = fpext half %a to float
  %y = fpext half %b to float
  %p = fmul float %x, %y
  %r = fptrunc float %p to half
  %at = getelementptr half, ptr addrspace(1) %out, i32 %id
  store half %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @negated(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x half], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile half, ptr addrspace(1) %pa
  %pb = getelementptr [2 x half], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile half, ptr addrspace(1) %pb
  %x = fpext half %a to float
  %y = fpext half %b to float
  %p = fmul float %x, %y
  %n = fneg float %p
  %r = fptrunc float %n to half
  %at = getelementptr half, ptr addrspace(1) %out, i32 %id
  store half %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @widened(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x half], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile half, ptr addrspace(1) %pa
  %pb = getelementptr [2 x half], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile half, ptr addrspace(1) %pb
  %x = fpext half %a to float
  %y = fpext half %b to float
  %n = fneg float %x
  %r = call float @llvm.fmuladd(float %n, float %y, float %x)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @quotient(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x half], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile half, ptr addrspace(1) %pa
  %pb = getelementptr [2 x half], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile half, ptr addrspace(1) %pb
  %r = fdiv half %a, %b
  %at = getelementptr half, ptr addrspace(1) %out, i32 %id
  store half %r, ptr addrspace(1) %at
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }
