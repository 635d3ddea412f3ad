; Each load starts in the middle of an element of another.
; workaround: overlapping-elements
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx942
; run: u32[6] u32[]:1,20,300,4000 => 320,4300,0,0,1,20
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %late = getelementptr i8, ptr addrspace(1) %at, i32 8
  %third = load i64, ptr addrspace(1) %late, align 4
  %early = getelementptr i8, ptr addrspace(1) %at, i32 4
  %second = load i64, ptr addrspace(1) %early, align 4
  %both = load <2 x i64>, ptr addrspace(1) %at, align 4
  %sum = add i64 %second, %third
  store i64 %sum, ptr addrspace(1) %out
  %first = extractelement <2 x i64> %both, i32 0
  %to = getelementptr i8, ptr addrspace(1) %out, i32 16
  store i64 %first, ptr addrspace(1) %to
  ret void
}
