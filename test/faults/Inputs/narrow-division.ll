; Narrow operands do not make a quotient narrow or inexact.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201 -O0
; run: --kernel=bytes --grid=1 i32[1] i8[]:-128,-1 => 128
; run: --kernel=dwords --grid=1 i64[1] i32[]:-2147483648,-1 => 2147483648
; run: --kernel=dwords --grid=1 i64[1] i32[]:-2147483648,7 => -306783378
; run: --kernel=masked --grid=1 i32[1] i32[]:16777214,3 => 5592404
; run: --kernel=odd --grid=1 i32[1] i32[]:16777214,3 => 2
; workaround: narrow-division
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @bytes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %next = getelementptr i8, ptr addrspace(1) %in, i32 1
  %a = load volatile i8, ptr addrspace(1) %in
  %b = load volatile i8, ptr addrspace(1) %next
  %x = sext i8 %a to i32
  %y = sext i8 %b to i32
  %r = sdiv i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @dwords(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %next = getelementptr i32, ptr addrspace(1) %in, i32 1
  %a = load volatile i32, ptr addrspace(1) %in
  %b = load volatile i32, ptr addrspace(1) %next
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %r = sdiv i64 %x, %y
  store i64 %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @masked(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %next = getelementptr i32, ptr addrspace(1) %in, i32 1
  %a = load volatile i32, ptr addrspace(1) %in
  %b = load volatile i32, ptr addrspace(1) %next
  %x = and i32 %a, 16777215
  %y = and i32 %b, 16777215
  %r = udiv i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @odd(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %next = getelementptr i32, ptr addrspace(1) %in, i32 1
  %a = load volatile i32, ptr addrspace(1) %in
  %b = load volatile i32, ptr addrspace(1) %next
  %x = trunc i32 %a to i24
  %y = trunc i32 %b to i24
  %rest = urem i24 %x, %y
  %r = zext i24 %rest to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}
