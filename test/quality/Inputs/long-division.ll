; A division of 64 bits takes its quotient from a float's reciprocal, digit by digit.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; tuning: long-divisions
; divide never: mul_hi|v_cmpx?_ne_u64
; run: --kernel=divide x64[4] x64[]:0xffffffffffffffff,0x1 => 0xffffffffffffffff,0x0000000000000000,0xffffffffffffffff,0x0000000000000000
; run: --kernel=divide x64[4] x64[]:0xffffffffffffffff,0x3 => 0x5555555555555555,0x0000000000000000,0x0000000000000000,0xffffffffffffffff
; run: --kernel=divide x64[4] x64[]:0xffffffffffffffff,0x100000001 => 0x00000000ffffffff,0x0000000000000000,0x0000000000000000,0xffffffffffffffff
; run: --kernel=divide x64[4] x64[]:0x8000000000000000,0xfffffffffffffffd => 0x0000000000000000,0x8000000000000000,0x2aaaaaaaaaaaaaaa,0xfffffffffffffffe
; run: --kernel=divide x64[4] x64[]:0xfffffffffffffffe,0xffffffffffffffff => 0x0000000000000000,0xfffffffffffffffe,0x0000000000000002,0x0000000000000000
; run: --kernel=divide x64[4] x64[]:0x7fffffffffffffff,0x80000000 => 0x00000000ffffffff,0x000000007fffffff,0x00000000ffffffff,0x000000007fffffff
; run: --kernel=divide x64[4] x64[]:0xffffffff,0x1 => 0x00000000ffffffff,0x0000000000000000,0x00000000ffffffff,0x0000000000000000
; run: --kernel=divide x64[4] x64[]:0xfffffffe,0x10001 => 0x000000000000fffe,0x0000000000010000,0x000000000000fffe,0x0000000000010000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @divide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i64>, ptr addrspace(1) %in, i32 %id
  %both = load <2 x i64>, ptr addrspace(1) %at, align 8
  %a = extractelement <2 x i64> %both, i32 0
  %b = extractelement <2 x i64> %both, i32 1
  %q = udiv i64 %a, %b
  %r = urem i64 %a, %b
  %sq = sdiv i64 %a, %b
  %sr = srem i64 %a, %b
  %one = insertelement <4 x i64> poison, i64 %q, i32 0
  %two = insertelement <4 x i64> %one, i64 %r, i32 1
  %three = insertelement <4 x i64> %two, i64 %sq, i32 2
  %all = insertelement <4 x i64> %three, i64 %sr, i32 3
  store <4 x i64> %all, ptr addrspace(1) %out, align 8
  ret void
}
