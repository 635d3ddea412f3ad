; The vector has its last type only in the legalizer. Then one element is loaded, at its index times 4.
; workaround: illegal-result
; llc: -mcpu=gfx950 -O0
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; run: u32[1] u32[]:5,6,7,8 i32:2 => 7
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @element(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %index) {
  %halves = load <8 x i16>, ptr addrspace(4) %in, align 4
  %dwords = bitcast <8 x i16> %halves to <4 x i32>
  %r = extractelement <4 x i32> %dwords, i32 %index
  store i32 %r, ptr addrspace(1) %out
  ret void
}
