; The logarithms of 2^-140 are -97.04 and -42.14.
; workaround: denormal-logarithm
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=1 i32[2] u32:512 => -97,-42
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %bits) {
  %x = bitcast i32 %bits to float
  %natural = call afn float @llvm.log.f32(float %x)
  %decimal = call afn float @llvm.log10.f32(float %x)
  %first = insertelement <2 x float> poison, float %natural, i32 0
  %both = insertelement <2 x float> %first, float %decimal, i32 1
  %whole = fptosi <2 x float> %both to <2 x i32>
  store <2 x i32> %whole, ptr addrspace(1) %out
  ret void
}
