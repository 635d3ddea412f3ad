; The high half of the offset is a zero in a VGPR, and the load wants it in an SGPR.
; workaround: constant-lane
; workaround: three-way-compare
; llc: -mcpu=gfx900
; llc: -mcpu=gfx900 -O0
; llc: -mcpu=gfx803
; constant_lane must: v_readfirstlane_b32[\s\S]*s_load_dword
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @constant_lane(ptr addrspace(1) %out, ptr addrspace(4) %in, i64 %size,
                                         i64 %other) {
  %order = call i64 @llvm.ucmp.i64.i64(i64 %size, i64 %other)
  %index = lshr i64 %order, 60
  %sum = add i64 %index, %size
  %at = getelementptr i32, ptr addrspace(4) %in, i64 %sum
  %value = load i32, ptr addrspace(4) %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}
