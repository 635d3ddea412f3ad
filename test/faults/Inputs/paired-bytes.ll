; A division by a constant is the high half of a product.
; workaround: paired-bytes
; llc: -mcpu=gfx900 -O0
; llc: -mcpu=gfx1151 -O0
; llc: -mcpu=gfx1030
; run: x32[]:9,1,1,9 => 0x01000001,0x00000001,0x00000001,0x00000009
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @divide(ptr addrspace(1) %p) {
  %x = load <4 x i32>, ptr addrspace(1) %p
  %large = icmp ugt <4 x i32> %x, splat (i32 3)
  %bytes = sext <4 x i1> %large to <4 x i8>
  %r = udiv <4 x i8> %bytes, splat (i8 253)
  store <4 x i8> %r, ptr addrspace(1) %p
  ret void
}
