; Nothing folds the cast of a constant at -O0.
; llc: -mcpu=gfx1010 -O0
; llc: -mcpu=gfx950 -O0
; run: x16[1] => 0x3fc0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @constant(ptr addrspace(1) %p) {
  %x = bitcast i16 16320 to bfloat
  store bfloat %x, ptr addrspace(1) %p
  ret void
}
