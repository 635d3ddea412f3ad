; Nothing folds the cast of a constant at -O0, and opt leaves that of a vector as an expression.
; llc: -mcpu=gfx1010 -O0
; llc: -mcpu=gfx950 -O0
; run: x16[6] => 0x3fc0,0x0000,0x0001,0x8000,0x3f80,0xc000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @constant(ptr addrspace(1) %p) {
  %x = bitcast i16 16320 to bfloat
  store bfloat %x, ptr addrspace(1) %p
  %pair = bitcast i32 -2147483647 to <2 x bfloat>
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  store <2 x bfloat> %pair, ptr addrspace(1) %next
  %last = getelementptr i32, ptr addrspace(1) %p, i32 2
  store i32 bitcast (<2 x bfloat> <bfloat 1.0, bfloat -2.0> to i32), ptr addrspace(1) %last
  ret void
}
