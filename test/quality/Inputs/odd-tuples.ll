; The last two dwords of three are loaded and stored where they are.
; tuning: odd-tuples
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1250
; k never: v_mov_b32_e32 v\d+, v
; run: --kernel=k u32[3] u32[]:1,2,3 => 8,2,3
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr inbounds [3 x i32], ptr addrspace(1) %in, i32 %lane
  %to = getelementptr inbounds [3 x i32], ptr addrspace(1) %out, i32 %lane
  %first = load i32, ptr addrspace(1) %from
  %from.rest = getelementptr inbounds i8, ptr addrspace(1) %from, i64 4
  %rest = load i64, ptr addrspace(1) %from.rest, align 4
  %sum = add i32 %first, 7
  store i32 %sum, ptr addrspace(1) %to
  %to.rest = getelementptr inbounds i8, ptr addrspace(1) %to, i64 4
  store i64 %rest, ptr addrspace(1) %to.rest, align 4
  ret void
}
