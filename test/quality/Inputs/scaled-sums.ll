; A shift and an add are one instruction.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=hash --grid=4 i32[4] i32[]:0,-1,2147483647,305419896 => 0,-33,2147483615,1488921976
; hash never: v_mul
; run: --kernel=global_index --grid=2 i32[2] i32[]:1,-1 i32:67108865 => 65,63
; global_index never: s_lshl
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @hash(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %p
  %r = mul i32 %a, 33
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @global_index(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %group) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %p
  %first = shl i32 %group, 6
  %r = add i32 %first, %a
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
