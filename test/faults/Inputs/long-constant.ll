; A constant vector that is read as 128 bits keeps its high half. At -O1 no pass
; over IR folds it.
; llc: -O1 -mcpu=gfx1010
; run: x64[2] x32:0 => 0x0807060504030201,0x100f0e0d0c0b0a09
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %flip) {
  %whole = bitcast <16 x i8> <i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8, i8 9, i8 10, i8 11, i8 12, i8 13, i8 14, i8 15, i8 16> to i128
  %wide = zext i32 %flip to i128
  %r = xor i128 %whole, %wide
  store i128 %r, ptr addrspace(1) %out
  ret void
}
