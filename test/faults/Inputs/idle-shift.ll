; The count of leading zeros of a wide integer starts with a shift by zero, which keeps the sign.
; llc: -mcpu=gfx900
; run: --grid=1 i64[2] i32:-5 => 0,0
; run: --grid=1 i64[2] i32:5 => 125,0
; workaround: idle-shift
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %narrow = trunc i32 %x to i31
  %wide = sext i31 %narrow to i128
  %zeros = call i128 @llvm.ctlz(i128 %wide, i1 true)
  store i128 %zeros, ptr addrspace(1) %out
  ret void
}
