; Of each load only the dwords in use are read, unless it is volatile.
; tuning: trimmed-loads
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; middle must: global_load_(dwordx2|b64) .* offset:4
; high must: global_load_(dword|b32) .* offset:4
; whole must: global_load_(dwordx2|b64)
; run: --kernel=middle --grid=2 u32[2] u32[]:1,2,4,8,16,32,64,128 => 6,96
; run: --kernel=high --grid=2 u32[2] u32[]:1,512,4,768 => 2,3
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @middle(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <4 x i32>, ptr addrspace(1) %from
  %y = extractelement <4 x i32> %all, i32 1
  %z = extractelement <4 x i32> %all, i32 2
  %sum = add i32 %y, %z
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}
define amdgpu_kernel void @high(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %long = load i64, ptr addrspace(1) %from
  %down = lshr i64 %long, 40
  %field = trunc i64 %down to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %field, ptr addrspace(1) %at
  ret void
}
define i32 @whole(ptr addrspace(1) %from) {
  %long = load volatile i64, ptr addrspace(1) %from
  %low = trunc i64 %long to i32
  ret i32 %low
}
