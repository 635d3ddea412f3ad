; A byte becomes a half in one instruction.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=one --grid=8 f16[8] i8[]:0,1,-1,127,-128,100,-77,16 => 0,1,255,127,128,100,179,16
; one never: v_cvt_f32
; run: --kernel=four --grid=2 f16[8] i8[]:0,1,-1,127,-128,100,-77,16 => 0,1,255,127,128,100,179,16
; four never: v_cvt_f32|v_bfe
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @one(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %a = load i8, ptr addrspace(1) %pa
  %r = uitofp i8 %a to half
  %at = getelementptr half, ptr addrspace(1) %out, i32 %id
  store half %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @four(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <4 x i8>, ptr addrspace(1) %in, i32 %id
  %a = load <4 x i8>, ptr addrspace(1) %pa
  %r = uitofp <4 x i8> %a to <4 x half>
  %at = getelementptr <4 x half>, ptr addrspace(1) %out, i32 %id
  store <4 x half> %r, ptr addrspace(1) %at
  ret void
}
