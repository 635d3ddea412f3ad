; Nothing is known of the bytes of a long vector that ends within a dword.
; llc: -mcpu=gfx700
; llc: -mcpu=gfx1030
; run: --kernel=k --grid=1 i64[]:10000000000,0 i8[33]:1,2,3,4,5 => 20000000000,1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %all = load <33 x i8>, ptr addrspace(1) %in, align 8
  %first = extractelement <33 x i8> %all, i32 0
  %own = extractelement <33 x i8> %all, i32 21
  %factor = zext i8 %own to i64
  %old = load i64, ptr addrspace(1) %out
  %product = mul i64 %old, %factor
  store i64 %product, ptr addrspace(1) %out
  %next = getelementptr i64, ptr addrspace(1) %out, i32 1
  store i8 %first, ptr addrspace(1) %next
  ret void
}
