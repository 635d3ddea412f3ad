; An exponent of 2^32 + 1 overflows, and its negation leaves zero.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: x32[4] i64:4294967297 => 0x7f800000,0x00000000,0x7f800000,0x41000000
; workaround: wide-exponent
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %n) {
  %known = call <2 x float> @llvm.ldexp(<2 x float> splat (float 1.0), <2 x i64> <i64 4294967297, i64 -4294967297>)
  store <2 x float> %known, ptr addrspace(1) %out
  %given = call float @llvm.ldexp(float 1.0, i64 %n)
  %third = getelementptr float, ptr addrspace(1) %out, i32 2
  store float %given, ptr addrspace(1) %third
  %small = call float @llvm.ldexp(float 1.0, i64 3)
  %fourth = getelementptr float, ptr addrspace(1) %out, i32 3
  store float %small, ptr addrspace(1) %fourth
  ret void
}
