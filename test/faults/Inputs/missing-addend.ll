; The high half of a product of 64 bits by a constant.
; workaround: missing-addend
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx900
; llc: -mcpu=gfx942
; run: x64[]:0xfedcba9876543210 => 0xd1f750fb78c269d0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i64, ptr addrspace(1) %data, i32 %lane
  %x = load i64, ptr addrspace(1) %place
  %wide = zext i64 %x to i128
  %product = mul nuw i128 %wide, 15197193596820024467
  %shifted = lshr i128 %product, 64
  %high = trunc i128 %shifted to i64
  store i64 %high, ptr addrspace(1) %place
  ret void
}
