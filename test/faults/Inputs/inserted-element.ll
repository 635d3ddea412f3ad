; The element stays in its SGPR for the s_bfe.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx900 -O0
; llc: -mcpu=gfx803
; shared_element must: s_bfe_u32 (s\d+|m0), s\d+,
; shared_element never: v_movreld_b32_e32 v\d+, s
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @shared_element(ptr addrspace(1) %out, i32 %element) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <8 x i32>, ptr addrspace(1) %out, i32 %id
  %old = load <8 x i32>, ptr addrspace(1) %at
  %index = call i32 @llvm.amdgcn.ubfe.i32(i32 %element, i32 4, i32 3)
  %new = insertelement <8 x i32> %old, i32 %element, i32 %index
  store <8 x i32> %new, ptr addrspace(1) %at
  ret void
}
