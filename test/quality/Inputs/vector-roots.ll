; Each element of a root keeps the accuracy that was asked of the vector.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; roots never: v_fma|v_cmp_class
; run: --kernel=roots f32[]:4,0.25,65536,0 => 2,0.5,256,0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @roots(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr addrspace(1) %p, i32 %id
  %squares = load <4 x float>, ptr addrspace(1) %at
  %roots = call <4 x float> @llvm.sqrt(<4 x float> %squares), !fpmath !{float 3.0}
  store <4 x float> %roots, ptr addrspace(1) %at
  ret void
}
