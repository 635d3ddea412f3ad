; A structure is copied in rows of four dwords.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx942
; k never: scratch_store_dwordx2
; run: u32[]:9,1,2,3,4,5,6,7,8,42 => 42,1,2,3,4,5,6,7,8,42
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %own = alloca [320 x i32], align 8, addrspace(5)
  call void @llvm.memcpy.p5.p1.i64(ptr addrspace(5) align 8 %own, ptr addrspace(1) align 4 %data,
                                   i64 36, i1 false)
  %index = load i32, ptr addrspace(1) %data
  %below = sub i32 %index, 1
  %place = getelementptr i32, ptr addrspace(5) %own, i32 %below
  %eight = load i32, ptr addrspace(5) %place
  %sum = add i32 %eight, 34
  store i32 %sum, ptr addrspace(1) %data
  ret void
}
