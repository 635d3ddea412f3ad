; Searches for a bit, and fields of a variable width or of a long word.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=lowest --grid=7 i32[7] i32[]:0,1,-1,-2147483648,305419896,300,255 => -1,0,0,31,3,2,0
; lowest never: v_cndmask
; run: --kernel=highest --grid=1 i32[1] i32:0 => -1
; run: --kernel=highest --grid=1 i32[1] i32:1 => 31
; run: --kernel=highest --grid=1 i32[1] i32:-1 => 0
; run: --kernel=highest --grid=1 i32[1] i32:300 => 23
; highest never: s_cselect|v_cndmask
; run: --kernel=field --grid=7 i32[7] i32[]:0,0,0,1,2,3,-1,5,31,-2147483648,2147483647,7,305419896,-126462925,16,300,-300,1,255,256,30 => 0,0,134217727,1,582,0,255
; field must: v_bfe_u32
; field never: v_lshr|v_bfi
; run: --kernel=low_field --grid=7 i32[7] i32[]:0,0,0,1,2,3,-1,5,31,-2147483648,2147483647,7,305419896,-126462925,16,300,-300,1,255,256,30 => 0,1,2147483647,0,22136,0,255
; low_field must: v_bfe_u32
; low_field never: v_bfi
; run: --kernel=of_high --grid=3 i64[3] i64[]:0,-1,1311768467463790320 => 0,4095,1110
; of_high never: v_lshrrev_b64
; run: --kernel=of_low --grid=4 i64[4] i64[]:0,-1,1311768467463790320,2146435072 => 0,-1,-1621,2047
; of_low never: v_ashrrev_i64
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @lowest(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %n = call i32 @llvm.cttz.i32(i32 %a, i1 true)
  %none = icmp eq i32 %a, 0
  %r = select i1 %none, i32 -1, i32 %n
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @highest(ptr addrspace(1) %out, i32 %a) {
  %n = call i32 @llvm.ctlz.i32(i32 %a, i1 true)
  %some = icmp ne i32 %a, 0
  %r = select i1 %some, i32 %n, i32 -1
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @field(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %low = and i32 %b, 31
  %down = lshr i32 %a, %low
  %above = shl i32 -1, %c
  %mask = xor i32 %above, -1
  %r = and i32 %down, %mask
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @low_field(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %above = shl i32 -1, %c
  %mask = xor i32 %above, -1
  %r = and i32 %mask, %a
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @of_high(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %down = lshr i64 %a, 40
  %r = and i64 %down, 4095
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @of_low(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %up = shl i64 %a, 32
  %r = ashr i64 %up, 52
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}
