; The first lane of a constant is found constant only after selection.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx942
; run: --grid=1 i32[1] i32[]:0,10,20,30,40,50,60,70,80,90,100,110,120,130,140,150 => 30
; workaround: constant-index
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <16 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load volatile <16 x i32>, ptr addrspace(1) %at
  %index = call i32 @llvm.amdgcn.readfirstlane(i32 3)
  %r = extractelement <16 x i32> %all, i32 %index
  store i32 %r, ptr addrspace(1) %out
  ret void
}
