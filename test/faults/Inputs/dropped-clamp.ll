; Lane 0 saturates in the first subtraction, and lane 1 in the add and the second.
; workaround: dropped-clamp
; llc: -mcpu=gfx803
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=2 i32[]:5,0,0,2000,0,0 => -251,0,995,-1,1000,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr [3 x i32], ptr addrspace(1) %data, i32 %id
  %second = getelementptr i32, ptr addrspace(1) %first, i32 1
  %third = getelementptr i32, ptr addrspace(1) %first, i32 2
  %x = load i32, ptr addrspace(1) %first
  %sum = call i32 @llvm.uadd.sat(i32 %x, i32 -256)
  %above = call i32 @llvm.usub.sat(i32 %x, i32 1000)
  %below = call i32 @llvm.usub.sat(i32 1000, i32 %x)
  store i32 %sum, ptr addrspace(1) %first
  store i32 %above, ptr addrspace(1) %second
  store i32 %below, ptr addrspace(1) %third
  ret void
}
