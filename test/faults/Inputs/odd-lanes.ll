; Values that end within a dword move between lanes.
; workaround: intrinsic-forms
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1151 -O0
; run: --grid=2 u16[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 => 1,2,3,4,5,14,15,16,1,2,3,4,5,6,7,8
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [16 x i8], ptr addrspace(1) %p, i32 %id
  %five = load <5 x i16>, ptr addrspace(1) %at, align 2
  %rest = getelementptr i8, ptr addrspace(1) %at, i32 10
  %three = load i48, ptr addrspace(1) %rest, align 2
  %first = call <5 x i16> @llvm.amdgcn.readfirstlane(<5 x i16> %five)
  %other = call i48 @llvm.amdgcn.update.dpp(i48 0, i48 %three, i32 177, i32 15, i32 15, i1 true)
  store <5 x i16> %first, ptr addrspace(1) %at, align 2
  store i48 %other, ptr addrspace(1) %rest, align 2
  ret void
}
