; Logic on pairs of dwords, and on the bytes of one, takes the forms of a single dword.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; choose must: v_bfi_b32
; choose never: v_xor
; sign never: v_and
; bytes must: v_bfi_b32
; bytes never: v_perm|v_lshr
; power never: v_add_co
target triple = "amdgcn-amd-amdhsa"
define i64 @choose(i64 %a, i64 %b, i64 %mask) {
  %differ = xor i64 %a, %b
  %taken = and i64 %differ, %mask
  %r = xor i64 %taken, %b
  ret i64 %r
}

define double @sign(double %size, double %sign) {
  %r = call double @llvm.copysign.f64(double %size, double %sign)
  ret double %r
}

define void @bytes(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %bits) {
  %a = load <4 x i8>, ptr addrspace(1) %p
  %b = load <4 x i8>, ptr addrspace(1) %q
  %mask = bitcast i32 %bits to <4 x i8>
  %differ = xor <4 x i8> %a, %b
  %taken = and <4 x i8> %differ, %mask
  %r = xor <4 x i8> %taken, %b
  store <4 x i8> %r, ptr addrspace(1) %p
  ret void
}

define i64 @power(i64 %exponent) {
  %placed = shl i64 %exponent, 52
  %r = add i64 %placed, 4607182418800017408
  ret i64 %r
}
