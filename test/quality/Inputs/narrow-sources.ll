; What is known of a narrow source saves work on the wide value.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=mixed_product --grid=3 i64[3] i32[]:-2147483648,65535,2147483647,-1,-1,65536 => -140735340871680,140735340806145,0
; mixed_product must: v_mad_i64_i32
; mixed_product never: v_mul_lo
; run: --kernel=spread --grid=2 i64[2] i32[]:-1,-2147483648 => -8589934593,-9223372034707292160
; spread never: v_mad_u64_u32 .*, 1, 0
; run: --kernel=byte_to_bfloat --grid=4 i16[4] i8[]:-128,127,0,-1 => -15616,17150,0,-16512
; byte_to_bfloat never: v_cmp|0x7fff
; run: --kernel=unsigned_byte_to_bfloat --grid=3 i16[3] i8[]:-1,-127,0 => 17279,17153,0
; unsigned_byte_to_bfloat never: v_cmp|0x7fff
; run: --kernel=sign_of_double --grid=1 i64[1] i64:9221120237041090561 i64:-1 => -2251799813685247
; run: --kernel=sign_of_double --grid=1 i64[1] i64:-1 i64:1 => 9223372036854775807
; run: --kernel=sign_of_double --grid=1 i64[1] i64:0 i64:-9223372036854775808 => -9223372036854775808
; sign_of_double never: s_or_b64
; run: --kernel=least_half --grid=1 i16[1] i16:-32768 i16:32767 i16:-5 => -5
; run: --kernel=least_half --grid=1 i16[1] i16:3 i16:-1 i16:-32768 => -1
; least_half never: s_lshr|(?s:s_min.*s_sext.*s_sext)
; run: --kernel=half_amount --grid=1 i16[1] i16:-1 i16:31 => 1
; run: --kernel=half_amount --grid=1 i16[1] i16:-32768 i16:16 => -32768
; half_amount never: (?s)15\n.*0xffff.*0xffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @mixed_product(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %x = sext i32 %a to i64
  %h = and i32 %b, 65535
  %y = zext i32 %h to i64
  %r = mul i64 %x, %y
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @spread(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %x = zext i32 %a to i64
  %r = mul i64 %x, 12884901889
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @byte_to_bfloat(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i8], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i8, ptr addrspace(1) %pa
  %f = sitofp i8 %a to bfloat
  %r = bitcast bfloat %f to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @unsigned_byte_to_bfloat(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i8], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i8, ptr addrspace(1) %pa
  %f = uitofp i8 %a to bfloat
  %r = bitcast bfloat %f to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @sign_of_double(ptr addrspace(1) %out, i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %y = bitcast i64 %b to double
  %s = call double @llvm.copysign(double %x, double %y)
  %r = bitcast double %s to i64
  store i64 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @least_half(ptr addrspace(1) %out, i16 %a, i16 %b, i16 %c) {
  %x = call i16 @llvm.smin(i16 %a, i16 %b)
  %r = call i16 @llvm.smax(i16 %x, i16 %c)
  store i16 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @half_amount(ptr addrspace(1) %out, i16 %a, i16 %b) {
  %n = and i16 %b, 15
  %r = lshr i16 %a, %n
  store i16 %r, ptr addrspace(1) %out
  ret void
}
