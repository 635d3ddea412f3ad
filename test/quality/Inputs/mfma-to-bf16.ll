; A matrix product rounds its results in hardware.
; unproved
; llc: -O3 -mcpu=gfx950
; k must: v_cvt_pk_bf16_f32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr addrspace(1) %p, i32 %id
  %a = load <8 x bfloat>, ptr addrspace(1) %at
  %d = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf16(<8 x bfloat> %a, <8 x bfloat> %a, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %h = fptrunc <4 x float> %d to <4 x bfloat>
  store <4 x bfloat> %h, ptr addrspace(1) %at
  ret void
}
