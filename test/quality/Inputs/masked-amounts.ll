; A shift reads only the low bits of its amount, and drops the high bits of its value.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=then_add --grid=3 i32[3] i32[]:1,31,-1,-1,32,5,3,-2,-2147483648 => 2147483647,4,1073741824
; then_add must: v_lshl_add_u32
; then_add never: v_and
; run: --kernel=add_first --grid=3 i32[3] i32[]:1,31,0,-1,32,5,3,-2,-2147483648 => -2147483648,4,-1073741824
; add_first must: v_add_lshl_u32
; add_first never: v_and
; run: --kernel=of_half --grid=3 i16[3] i16[]:-1,4096,2049 => -16,0,-32752
; of_half never: v_and
; run: --kernel=bit --grid=1 i32[1] i32:-2147483648 i32:31 i32:4 => 9
; run: --kernel=bit --grid=1 i32[1] i32:2147483647 i32:31 i32:4 => 4
; run: --kernel=bit --grid=1 i32[1] i32:1 i32:0 i32:4 => 9
; bit must: s_bitcmp
; run: --kernel=byte --grid=3 i32[3] i64[]:-1,81985529216486895,255 => 4095,3021,0
; byte never: v_alignbit|_b64 v
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @then_add(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %n = and i32 %b, 31
  %s = shl i32 %a, %n
  %r = add i32 %s, %c
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @add_first(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %n = and i32 %b, 31
  %s = add i32 %a, %c
  %r = shl i32 %s, %n
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @of_half(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %m = and i16 %a, 4095
  %r = shl i16 %m, 4
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @bit(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %one = shl i32 1, %b
  %m = and i32 %a, %one
  %clear = icmp eq i32 %m, 0
  %r = select i1 %clear, i32 %c, i32 9
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @byte(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %s = lshr i64 %a, 8
  %t = trunc i64 %s to i32
  %r = and i32 %t, 4095
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
