; A load that leaves the scalar cache stays a load of a vector.
; llc: -mcpu=gfx900
; run: --grid=1 u32[1] u8[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15 => 9
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
  fence syncscope("workgroup") acquire
  %w = load <4 x i32>, ptr addrspace(1) %in, align 8, !amdgpu.noclobber !{}
  %b = bitcast <4 x i32> %w to <16 x i8>
  %e = extractelement <16 x i8> %b, i64 9
  %z = zext i8 %e to i32
  store i32 %z, ptr addrspace(1) %out
  fence syncscope("workgroup") release
  ret void
}
