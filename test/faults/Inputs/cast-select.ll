; A shift of the whole cannot move into a select of its bytes.
; llc: -mcpu=gfx1030
; run: x16[1] x32:0x00050001 => 0x0102
; workaround: cast-select
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %bits) {
  %pair = bitcast i32 %bits to <2 x i16>
  %small = icmp ult <2 x i16> %pair, splat (i16 3)
  %bytes = select <2 x i1> %small, <2 x i8> splat (i8 4), <2 x i8> splat (i8 2)
  %whole = bitcast <2 x i8> %bytes to i16
  %half = lshr i16 %whole, 1
  store i16 %half, ptr addrspace(1) %out
  ret void
}
