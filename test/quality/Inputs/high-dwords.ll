; What one dword of a 64-bit value settles.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=bounds --grid=6 i32[6] i64[]:-1,0,0xfffffffffffff,0x10000000000000,0x7fffffffffffffff,-0x8000000000000000 => 6,1,1,4,4,6
; run: --kernel=exponent --grid=4 i32[4] f64[]:-1,0x1p-1074,-inf,2 => 1023,0,2047,1024
; bounds never: v_cmp_\w+64_
; near never: v_cmp_\w+64_
; exponent must: v_bfe_u32 v\d+, v\d+, 20, 11
; small_exponent must: v_bfe_u32 v\d+, v\d+, 23, 8
; window must: v_alignbit_b32
; window never: 64 v\[
; neighbour must: v_mad_(co_)?i64_i32
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @bounds(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %x = load i64, ptr addrspace(1) %p
  %tiny = icmp ult i64 %x, u0x10000000000000
  %negative = icmp slt i64 %x, 0
  %large = icmp ugt i64 %x, u0x7ffffffffffff
  %a = select i1 %large, i32 4, i32 8
  %b = select i1 %negative, i32 6, i32 %a
  %c = select i1 %tiny, i32 1, i32 %b
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %c, ptr addrspace(1) %at
  ret void
}
define i1 @near(i16 %a, i32 %b) {
  %x = zext i16 %a to i64
  %y = sext i32 %b to i64
  %less = icmp slt i64 %x, %y
  ret i1 %less
}
define amdgpu_kernel void @exponent(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr double, ptr addrspace(1) %in, i32 %id
  %x = load double, ptr addrspace(1) %p
  %size = call double @llvm.fabs(double %x)
  %bits = bitcast double %size to i64
  %top = lshr i64 %bits, 52
  %r = trunc i64 %top to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
define i32 @small_exponent(float %x) {
  %size = call float @llvm.fabs(float %x)
  %bits = bitcast float %size to i32
  %r = lshr i32 %bits, 23
  ret i32 %r
}
define i32 @window(i64 %x, i32 %n) {
  %bytes = and i32 %n, 24
  %amount = zext i32 %bytes to i64
  %shifted = ashr i64 %x, %amount
  %r = trunc i64 %shifted to i32
  ret i32 %r
}
define float @neighbour(ptr addrspace(1) %p, i64 %id) {
  %high = shl i64 %id, 32
  %next = add i64 %high, u0x100000000
  %offset = ashr exact i64 %next, 30
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %r = load float, ptr addrspace(1) %q
  ret float %r
}
