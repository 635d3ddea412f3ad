; The field is bits 4 to 35.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=2 u64[]:68719476752,34359738400 => 1,2147483650
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  %x = load i64, ptr addrspace(1) %at
  %shifted = lshr i64 %x, 4
  %field = and i64 %shifted, 4294967295
  store i64 %field, ptr addrspace(1) %at
  ret void
}
