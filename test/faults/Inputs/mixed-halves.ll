; A multiply-add of floats reads each extended half of a register, not the low one twice.
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1151 -O0
; llc: -mcpu=gfx1201
; run: --grid=1 f32[4] f16[]:1,2,3,4 => 9,17,-23,-31
; k must: v_fma_mix_f32
; workaround: mixed-halves
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) "denormal-fp-math-f32"="preserve-sign" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x half>, ptr addrspace(1) %in, i32 %id
  %all = load <4 x half>, ptr addrspace(1) %at
  %negated = fneg <4 x half> %all
  %signed = shufflevector <4 x half> %all, <4 x half> %negated, <4 x i32> <i32 0, i32 1, i32 6, i32 7>
  %wide = fpext <4 x half> %signed to <4 x float>
  %sum = call <4 x float> @llvm.fma(<4 x float> %wide, <4 x float> splat (float 8.0), <4 x float> splat (float 1.0))
  store <4 x float> %sum, ptr addrspace(1) %out
  ret void
}
