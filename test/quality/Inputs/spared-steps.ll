; Differences, negations and bytes that one instruction gives.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=uniform_distance --grid=6 --group=1 i32[6] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896,-2147483648,1,2147483647,-1 => 1,-2147483648,2147418113,305452665,2147483647,-2147483648
; uniform_distance must: s_absdiff_i32
; run: --kernel=no_overflow --grid=6 i32[6] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896,2147483647,1,-2147483648,-1 => 1,1,1,1,0,0
; no_overflow never: s_xor|s_not
; run: --kernel=byte --grid=8 i8[8] i32[]:0,1,256,768,-64512,1535,16777728,-65536 => 0,0,1,0,0,-1,0,0
; byte never: v_lshrrev
; run: --kernel=rounded_down --grid=8 i64[8] i64[]:0,1,-1,9223372036854775807,-9223372036854775808,4294967296,4294967295,-81985529216486896 => 0,0,-4096,9223372036854771712,-9223372036854775808,4294967296,4294963200,-81985529216487424
; rounded_down never: v_lsh[lr]rev_b64
; run: --kernel=turned --grid=4 i32[4] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 0,-32769,-16777216,1446253311
; turned must: v_perm
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @uniform_distance(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %d = sub i32 %a, %b
  %r = call i32 @llvm.abs(i32 %d, i1 false)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @no_overflow(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %s = call { i32, i1 } @llvm.sadd.with.overflow(i32 %a, i32 %b)
  %o = extractvalue { i32, i1 } %s, 1
  %n = xor i1 %o, true
  %r = zext i1 %n to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @byte(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %s = lshr i32 %a, 8
  %t = trunc i32 %s to i8
  %i = zext i8 %t to i64
  %q = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %r = load i8, ptr addrspace(1) %q
  %at = getelementptr i8, ptr addrspace(1) %out, i32 %id
  store i8 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @rounded_down(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %a = load i64, ptr addrspace(1) %pa
  %s = lshr i64 %a, 12
  %r = shl i64 %s, 12
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @turned(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %s = call i32 @llvm.fshr(i32 %a, i32 %b, i32 8)
  %r = call i32 @llvm.bswap(i32 %s)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
