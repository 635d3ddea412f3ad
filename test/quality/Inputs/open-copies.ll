; A variable that is copied in and out stays in registers.
; tuning: open-copies
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1030
; padding never: \t(ds|scratch|buffer)_
; indexed never: \t(ds|scratch|buffer)_
; run: --kernel=padding u32[4] u32[]:1,2,3,4 => 11,2,3,4
; run: --kernel=indexed u32[5] u32[]:1,2,3,4,5 u32:3 => 1,2,3,40,5
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @padding(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %rest = alloca [12 x i8], align 4, addrspace(5)
  %first = load i32, ptr addrspace(1) %in, align 8
  %from = getelementptr inbounds i8, ptr addrspace(1) %in, i64 4
  call void @llvm.memcpy(ptr addrspace(5) align 4 %rest, ptr addrspace(1) align 4 %from, i64 12, i1 false)
  %sum = add i32 %first, 10
  store i32 %sum, ptr addrspace(1) %out, align 8
  %to = getelementptr inbounds i8, ptr addrspace(1) %out, i64 4
  call void @llvm.memcpy(ptr addrspace(1) align 4 %to, ptr addrspace(5) align 4 %rest, i64 12, i1 false)
  ret void
}
define amdgpu_kernel void @indexed(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %i) {
  %row = alloca [5 x i32], align 4, addrspace(5)
  call void @llvm.memcpy(ptr addrspace(5) align 4 %row, ptr addrspace(1) align 4 %in, i64 20, i1 false)
  %place = getelementptr inbounds i32, ptr addrspace(5) %row, i32 %i
  %old = load i32, ptr addrspace(5) %place
  %new = mul i32 %old, 10
  store i32 %new, ptr addrspace(5) %place
  call void @llvm.memmove(ptr addrspace(1) align 4 %out, ptr addrspace(5) align 4 %row, i64 20, i1 false)
  ret void
}
