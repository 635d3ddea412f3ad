; s_cmp_lg_u64 comes with gfx8, and s_mul_hi_u32 with gfx9.
; workaround: early-reduction
; llc: -mcpu=gfx600
; llc: -mcpu=gfx700 -O0
; llc: -mcpu=gfx803
; sums never: s_mul_hi
; run: --grid=4 x64[2] x64:0x1c0000001 => 0x0000000000000006,0x0000000700000004
; unproved
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @sums(ptr addrspace(1) %out, i64 %x) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %ids = call i32 @llvm.amdgcn.wave.reduce.add(i32 %id, i32 0)
  store i32 %ids, ptr addrspace(1) %out
  %copies = call i64 @llvm.amdgcn.wave.reduce.add(i64 %x, i32 0)
  %next = getelementptr i64, ptr addrspace(1) %out, i32 1
  store i64 %copies, ptr addrspace(1) %next
  ret void
}
