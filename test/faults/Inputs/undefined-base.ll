; A relative move counts from an element that nothing has defined.
; workaround: undefined-base
; unproved
; llc: -mcpu=gfx803
; run: --grid=2 u32[2] u32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32 u32:5 => 15,16
target triple = "amdgcn-amd-amdhsa"
define <32 x i32> @fetch(ptr addrspace(1) %row) noinline {
  %all = load <32 x i32>, ptr addrspace(1) %row, align 4
  %more = add <32 x i32> %all, splat (i32 10)
  ret <32 x i32> %more
}
define amdgpu_kernel void @from_one(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %index) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %early = load <32 x i32>, ptr addrspace(1) %row, align 4
  %late = call <32 x i32> @fetch(ptr addrspace(1) %row)
  %table = shufflevector <32 x i32> %late, <32 x i32> %early, <32 x i32> <i32 poison, i32 33, i32 34, i32 3, i32 36, i32 5, i32 6, i32 39, i32 40, i32 9, i32 42, i32 43, i32 12, i32 45, i32 46, i32 15, i32 48, i32 49, i32 18, i32 51, i32 52, i32 21, i32 54, i32 55, i32 24, i32 57, i32 58, i32 27, i32 60, i32 61, i32 30, i32 63>
  %one = extractelement <32 x i32> %table, i32 %index
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %one, ptr addrspace(1) %at
  ret void
}
