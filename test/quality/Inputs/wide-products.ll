; The multiply-add of a 64-bit product takes its addend, and scales a 64-bit index.
; llc: -mcpu=gfx1100
; sum never: v_add_co
; element never: v_add_co|v_lshlrev_b64
; position never: s_mul_hi
; exponent never: v_lshrrev_b64|v_add_co
target triple = "amdgcn-amd-amdpal"
define amdgpu_cs void @sum(ptr addrspace(1) inreg %p, i64 %a, i64 %b, i64 %c) {
  %product = mul i64 %a, %b
  %r = add i64 %product, %c
  store i64 %r, ptr addrspace(1) %p
  ret void
}
define amdgpu_cs void @element(ptr addrspace(1) inreg %p, i64 %index, i32 %x) {
  %place = getelementptr i32, ptr addrspace(1) %p, i64 %index
  store i32 %x, ptr addrspace(1) %place
  ret void
}
define amdgpu_cs void @position(ptr addrspace(1) inreg %p, i32 inreg %group, i32 inreg %size, i64 %lane) {
  %wide.group = zext i32 %group to i64
  %wide.size = zext i32 %size to i64
  %start = mul i64 %wide.group, %wide.size
  %r = add i64 %start, %lane
  store i64 %r, ptr addrspace(1) %p
  ret void
}
define amdgpu_cs void @exponent(ptr addrspace(1) inreg %p, i64 %a) {
  %r = add i64 %a, u0x3ff0000000000000
  store i64 %r, ptr addrspace(1) %p
  ret void
}
