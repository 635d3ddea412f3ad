; The four dwords of the store come from two integers.
; llc: -mcpu=gfx1030
; run: u64[]:5,6 => 5,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %narrow = load i64, ptr addrspace(1) %data, align 16
  %wide = zext i64 %narrow to i128
  store i128 %wide, ptr addrspace(1) %data, align 16
  ret void
}
