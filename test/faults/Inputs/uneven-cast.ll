; The second element starts at bit 31, so it has the bytes' bits one place up.
; workaround: uneven-cast
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx900 -O0
; run: x32[1] u32:1 => 0x0e0e0e0e
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %index) {
  %uneven = bitcast <31 x i8> splat (i8 7) to <8 x i31>
  %element = extractelement <8 x i31> %uneven, i32 %index
  %wide = zext i31 %element to i32
  store i32 %wide, ptr addrspace(1) %out
  ret void
}
