; The steps of a division as Mesa spells them, and products of a lane's index by sizes.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=mended --grid=6 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-1,-1 => 2,3,-2,0,0,0
; mended must: v_min_u32
; mended never: v_cmp
; run: --kernel=mended_if --grid=6 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-1,-1 => 2,3,-2,0,0,0
; mended_if never: v_cmp
; run: --kernel=uniform_counted --grid=8 --group=1 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 8,6,-4,1,0,2,2147483641,3
; uniform_counted must: s_addc_u32
; uniform_counted never: cselect
; run: --kernel=sizes --grid=8 i32[8] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 0,693,-693,2147482955,-2147483648,45415755,-22708917,1202590424
; sizes must: s_mul_i32
; sizes never: (?s)v_mul_lo.*v_mul_lo
; run: --kernel=one_sign --grid=8 i32[8] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 3,3,-1,2147483647,4,65535,-1,305419899
; one_sign never: (?s)v_ashr.*v_ashr
; run: --kernel=high_nibble --grid=8 i32[8] i8[]:0,1,-1,127,-128,100,-77,16 => 0,0,15,7,8,6,11,1
; high_nibble never: v_bfe
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @mended(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %f = icmp ult i32 %a, %b
  %d = select i1 %f, i32 0, i32 %b
  %r = sub i32 %a, %d
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @mended_if(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %f = icmp uge i32 %a, %b
  %d = select i1 %f, i32 %b, i32 0
  %r = sub i32 %a, %d
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_counted(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i32, ptr addrspace(4) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i32, ptr addrspace(4) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(4) %in, i32 %id, i32 2
  %c = load i32, ptr addrspace(4) %pc
  %f = icmp ult i32 %a, %b
  %d = select i1 %f, i32 0, i32 %b
  %m = sub i32 %a, %d
  %n = xor i1 %f, true
  %z = zext i1 %n to i32
  %q = add i32 %c, %z
  %r = xor i32 %q, %m
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @sizes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %x = call i32 @llvm.amdgcn.readfirstlane(i32 %a)
  %y = xor i32 %x, 77
  %z = add i32 %x, 9
  %m = mul i32 %a, %y
  %r = mul i32 %m, %z
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @one_sign(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %x = or i32 %a, 3
  %y = or i32 %a, 8
  %s = ashr i32 %x, 31
  %t = ashr i32 %y, 31
  %u = xor i32 %s, %x
  %v = mul i32 %t, %y
  %r = sub i32 %u, %v
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @high_nibble(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %a = load i8, ptr addrspace(1) %pa
  %s = lshr i8 %a, 4
  %r = zext i8 %s to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
