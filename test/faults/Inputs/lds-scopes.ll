; The second copy in reads what the first copy out wrote.
; workaround: lds-scopes
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --grid=1 u32[]:1,2,3,4,0,0,0,0,0,0,0,0 u32:4 => 1,2,3,4,1,2,3,4,1,2,3,4
target triple = "amdgcn-amd-amdhsa"
@first = internal addrspace(3) global [4 x i32] poison, align 16
@second = internal addrspace(3) global [4 x i32] poison, align 16
define amdgpu_kernel void @relay(ptr addrspace(1) %buffer, i32 %step) {
  %written = getelementptr i32, ptr addrspace(1) %buffer, i32 %step
  %read = getelementptr i32, ptr addrspace(1) %buffer, i32 4
  %last = getelementptr i32, ptr addrspace(1) %buffer, i32 8
  call void @llvm.memcpy(ptr addrspace(3) align 16 @first, ptr addrspace(1) align 4 %buffer, i32 16, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) align 4 %written, ptr addrspace(3) align 16 @first, i32 16, i1 false)
  call void @llvm.memcpy(ptr addrspace(3) align 16 @second, ptr addrspace(1) align 4 %read, i32 16, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) align 4 %last, ptr addrspace(3) align 16 @second, i32 16, i1 false)
  ret void
}
