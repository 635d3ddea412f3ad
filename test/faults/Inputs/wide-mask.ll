; The register of a negative constant of 16 bits is no mask for a dword.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: u32[2] u32[1]:0xffffffff => 4094,65519
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @mask(ptr addrspace(1) noalias %out, ptr addrspace(4) noalias %in) {
  %half = load i16, ptr addrspace(4) %in, align 4
  %kept = and i16 %half, -17
  %shifted = lshr i16 %kept, 4
  store i16 %shifted, ptr addrspace(1) %out
  %again = and i16 %half, -17
  %wide = zext i16 %again to i32
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %wide, ptr addrspace(1) %next
  ret void
}
