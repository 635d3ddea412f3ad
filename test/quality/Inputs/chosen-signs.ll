; Signs that a select changes, booleans as addends, and logic on a high dword.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=flip --grid=9 i32[9] i32[]:0,0,0,1,2,3,-1,5,31,-2147483648,2147483647,7,305419896,-126462925,16,300,-300,1,255,256,30,2139095041,-8388607,9,1,-8388607,0 => 0,2,2147483647,0,-1842063752,2147483348,-2147483393,-8388607,2139095041
; flip never: 0x80000000|0x7fffffff
; run: --kernel=borrow --grid=7 i32[7] i32[]:0,0,0,1,2,3,-1,5,31,-2147483648,2147483647,7,305419896,-126462925,16,300,-300,1,255,256,30 => 0,0,-2,-2147483648,305419896,300,255
; borrow never: v_cndmask
; run: --kernel=flag --grid=1 i32[1] i32:512 i32:3 => 3
; run: --kernel=flag --grid=1 i32[1] i32:511 i32:3 => 77
; run: --kernel=flag --grid=1 i32[1] i32:1024 i32:3 => 77
; flag never: s_cmp_lg
; run: --kernel=flags --grid=1 i32[1] i32:512 i32:9 => 512
; run: --kernel=flags --grid=1 i32[1] i32:511 i32:9 => 0
; run: --kernel=flags --grid=1 i32[1] i32:7 i32:0 => 7
; run: --kernel=negated --grid=1 i64[1] i64:0 i64:0 => -9223372036854775808
; run: --kernel=negated --grid=1 i64[1] i64:-1 i64:5 => 9223372036854775807
; run: --kernel=negated --grid=1 i64[1] i64:-9223372036854775808 i64:1 => 0
; run: --kernel=negated --grid=1 i64[1] i64:1311768467463790320 i64:-2 => -3282623728394512
; negated never: s_(xor|and|or)_b64
; run: --kernel=wide --grid=8 i64[8] i32[]:0,0,0,1,2,3,-1,5,31,-2147483648,2147483647,7,305419896,-126462925,16,300,-300,1,255,256,30,-1,-1,-1 => 0,5,327706,7,78815205880,1258201201,65310,274873647104
; wide must: v_mad_u64_u32
; wide never: v_mul_hi
; run: --kernel=plus --grid=7 i32[7] i32[]:0,0,1,2,-1,5,-2147483648,2147483647,305419896,-126462925,300,-300,255,256 => -9,-7,-14,2147483639,-400778785,-90009,65271
; plus must: v_mad_u64_u32 .*, -9
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @flip(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %odd = icmp ugt i32 %c, 6
  %x = xor i32 %a, u0x80000000
  %y = and i32 %b, u0x7fffffff
  %r = select i1 %odd, i32 %x, i32 %y
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @borrow(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %less = icmp ult i32 %b, %c
  %step = sext i1 %less to i32
  %r = add i32 %a, %step
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @flag(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %down = lshr i32 %a, 9
  %bit = trunc i32 %down to i1
  %r = select i1 %bit, i32 %b, i32 77
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @flags(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %down = lshr i32 %a, %b
  %bit = trunc i32 %down to i1
  %one = zext i1 %bit to i32
  %both = select i1 %bit, i32 %a, i32 77
  %r = mul i32 %both, %one
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @negated(ptr addrspace(1) %out, i64 %a, i64 %b) {
  %x = xor i64 %a, u0x8000000000000000
  %y = and i64 %b, u0xfff0000000000000
  %r = or i64 %x, %y
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @wide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = and i32 %a, 65535
  %y = and i32 %b, 4194303
  %xx = zext i32 %x to i64
  %yy = zext i32 %y to i64
  %p = mul i64 %xx, %yy
  %z = sext i32 %c to i64
  %r = add i64 %p, %z
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @plus(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %p = mul i32 %a, %b
  %r = add i32 %p, -9
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
