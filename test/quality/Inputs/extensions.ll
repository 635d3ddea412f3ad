; A byte or a half is extended once, or not at all.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; run: --kernel=loaded --grid=8 i32[8] i8[]:0,1,-1,127,-128,100,-77,16 => 1,1,255,127,129,101,179,17
; loaded never: 0xff\b
; run: --kernel=shifted --grid=8 i16[8] i8[]:0,1,-1,127,-128,100,-77,16 => 0,0,-1,7,-8,6,-5,1
; shifted never: v_bfe_i32.*, 0, 8
; run: --kernel=computed --grid=8 i8[8] i8[]:0,1,-1,127,-128,100,-77,16 => 0,0,0,-16,-16,12,-10,2
; computed must: v_bfe_i32.*, 3, 5
; run: --kernel=sign_of_byte --grid=8 i8[8] i8[]:0,1,-1,127,-128,100,-77,16 => 0,0,0,3,-3,2,-1,0
; sign_of_byte must: v_lshrrev_b16.*, 15,
; run: --kernel=quotient --grid=4 i16[4] i16[]:7,2,-32768,3,32767,-5,-9,4 => 3,-10922,-6553,-2
; quotient never: v_bfe
; run: --kernel=small --grid=8 i16[8] i8[]:0,1,-1,127,-128,100,-77,16 => 0,1,-1,127,0,100,-77,16
; small never: v_ashrrev
; run: --kernel=larger --grid=1 i8[4] i8[]:0,1,-1,127,-128,100,-77,16 => -128,100,-1,127
; larger never: v_lshrrev_b32.*, 8,
; run: --kernel=high_byte --grid=4 i32[8] i8[]:0,1,-1,127,-128,100,-77,16 => 0,1,-1,127,-128,100,-77,16
; high_byte never: v_lshrrev
; run: --kernel=unread --grid=8 i32[8] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 0,1,77,77,0,77,77,72
; unread never: v_bfe
; run: --kernel=counted --grid=8 i32[8] i16[]:0,1,-1,32767,-32768,255,256,-4097 => 16,0,0,0,15,0,8,0
; counted never: 0xffff
; run: --kernel=uniform_half --grid=4 --group=1 i16[4] i16[]:0,1,-1,32767,-32768,255,256,-4097 => 0,63,32,0
; uniform_half never: s_lshr
; run: --kernel=converted --grid=8 f32[8] i64[]:0,1,-1,9223372036854775807,-9223372036854775808,4294967296,4294967295,-81985529216486896 => 0,1,4095,4095,0,0,4095,528
; converted never: v_ldexp
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @loaded(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %a = load i8, ptr addrspace(1) %pa
  %o = or i8 %a, 1
  %r = zext i8 %o to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @shifted(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %a = load i8, ptr addrspace(1) %pa
  %s = ashr i8 %a, 4
  %r = sext i8 %s to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @computed(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %a = load i8, ptr addrspace(1) %pa
  %s = add i8 %a, 1
  %r = ashr i8 %s, 3
  %at = getelementptr i8, ptr addrspace(1) %out, i32 %id
  store i8 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @sign_of_byte(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %a = load i8, ptr addrspace(1) %pa
  %r = sdiv i8 %a, 42
  %at = getelementptr i8, ptr addrspace(1) %out, i32 %id
  store i8 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @quotient(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i16], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i16, ptr addrspace(1) %pb
  %r = sdiv i16 %a, %b
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @small(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %a = load i8, ptr addrspace(1) %pa
  %x = sext i8 %a to i16
  %r = srem i16 %x, 128
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @larger(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x <4 x i8>], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile <4 x i8>, ptr addrspace(1) %pa
  %pb = getelementptr [2 x <4 x i8>], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile <4 x i8>, ptr addrspace(1) %pb
  %r = call <4 x i8> @llvm.umax(<4 x i8> %a, <4 x i8> %b)
  %at = getelementptr <4 x i8>, ptr addrspace(1) %out, i32 %id
  store <4 x i8> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @high_byte(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <2 x i8>, ptr addrspace(1) %in, i32 %id
  %a = load <2 x i8>, ptr addrspace(1) %pa
  %r = sext <2 x i8> %a to <2 x i32>
  %at = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @unread(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %s = shl i32 %a, 24
  %x = ashr i32 %s, 24
  %r = and i32 %x, 77
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @counted(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i16, ptr addrspace(1) %in, i32 %id
  %a = load i16, ptr addrspace(1) %pa
  %n = call i16 @llvm.cttz(i16 %a, i1 false)
  %r = zext i16 %n to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_half(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr <2 x i16>, ptr addrspace(4) %in, i32 %id
  %a = load <2 x i16>, ptr addrspace(4) %pa
  %x = extractelement <2 x i16> %a, i32 0
  %r = lshr i16 %x, 10
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @converted(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %a = load i64, ptr addrspace(1) %pa
  %x = and i64 %a, 4095
  %r = uitofp i64 %x to float
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}
