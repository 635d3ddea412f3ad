; A mask whose lanes repeat is stored as bytes.
; workaround: dead-artifact
; llc: -mcpu=gfx1030
; run: x32[2] u32:3 => 0x01010101,0x00000000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %small = icmp ult i32 %x, 5
  %zero = icmp eq i32 %x, 0
  %one = insertelement <2 x i1> poison, i1 %small, i32 0
  %both = insertelement <2 x i1> %one, i1 %zero, i32 1
  %mask = shufflevector <2 x i1> %both, <2 x i1> poison,
                        <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 1, i32 1, i32 1, i32 1>
  %bytes = zext <8 x i1> %mask to <8 x i8>
  store <8 x i8> %bytes, ptr addrspace(1) %out
  ret void
}
