; An approximate root and a division by it are one instruction.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; tuning: loose-quotients
; run: --kernel=reciprocal --grid=4 f32[4] f32[]:1,4,0.25,65536 => 1,0.5,2,0.00390625
; reciprocal never: v_sqrt|v_mul_f32
; run: --kernel=quotient --grid=1 f32[2] f32[]:4,16,3,-5 => 1.5,-1.25
; quotient never: v_sqrt
; run: --kernel=exact_root --grid=4 f32[4] f32[]:1,4,0.25,65536 => 1,0.5,2,0.00390625
; exact_root must: v_sqrt
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @reciprocal(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %s = call fast float @llvm.sqrt(float %a)
  %r = fdiv fast float 1.0, %s
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @quotient(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x <2 x float>], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile <2 x float>, ptr addrspace(1) %pa
  %pb = getelementptr [2 x <2 x float>], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile <2 x float>, ptr addrspace(1) %pb
  %s = call afn contract <2 x float> @llvm.sqrt(<2 x float> %a)
  %r = fdiv afn contract <2 x float> %b, %s
  %at = getelementptr <2 x float>, ptr addrspace(1) %out, i32 %id
  store <2 x float> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @exact_root(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %s = call contract float @llvm.sqrt(float %a)
  %r = fdiv afn float 1.0, %s
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}
