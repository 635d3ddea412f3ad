; Eight of sixteen bytes become one integer.
; workaround: merged-halves
; llc: -mcpu=gfx1100 -O0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %wide = bitcast <16 x i8> splat (i8 1) to i128
  %low = trunc i128 %wide to i64
  store i64 %low, ptr addrspace(1) %out
  ret void
}
