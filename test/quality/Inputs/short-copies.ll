; Unaligned copies and fills take whole pieces, and the last overlaps the one before.
; tuning: wide-copies
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; copy must: (global_load_(dwordx4|b128)[\s\S]*){2}(global_store_(dwordx4|b128)[\s\S]*){2}
; copy never: global_store[\s\S]*global_load|_short|_byte|_b16|_b8
; shift never: global_store[\s\S]*global_load
; fill never: _short|_byte|_b16|_b8|dwordx2 v|store_b64
; run: --kernel=copy u8[33] u8[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31 => 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,0
; run: --kernel=shift u8[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25 => 1,2,3,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,25
; run: --kernel=fill u8[22] u8:200 => 0,200,200,200,200,200,200,200,200,200,200,200,200,200,200,200,200,200,200,200,0,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @copy(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %to = getelementptr i8, ptr addrspace(1) %out, i32 1
  call void @llvm.memcpy(ptr addrspace(1) %to, ptr addrspace(1) %in, i64 31, i1 false)
  ret void
}
define amdgpu_kernel void @shift(ptr addrspace(1) %data) {
  %to = getelementptr i8, ptr addrspace(1) %data, i32 3
  call void @llvm.memmove(ptr addrspace(1) %to, ptr addrspace(1) %data, i64 21, i1 false)
  ret void
}
define amdgpu_kernel void @fill(ptr addrspace(1) %out, i8 %byte) {
  %to = getelementptr i8, ptr addrspace(1) %out, i32 1
  call void @llvm.memset(ptr addrspace(1) %to, i8 %byte, i64 19, i1 false)
  ret void
}
