; Clamps, bounds of two numbers, and bytes that saturate.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1201
; run: --kernel=clamp --grid=8 i32[8] i32[]:-1,-2147483648,2147483647,0,12,15,17,18 => 12,12,17,12,12,15,17,17
; clamp must: v_med3_i32
; run: --kernel=inside --grid=7 i32[7] i32[]:0,0,0,1,2,3,-1,5,31,-2147483648,2147483647,7,305419896,-126462925,16,300,-300,1,255,256,30 => 0,1,1,0,0,0,0
; inside must: v_max_i32
; run: --kernel=outside --grid=7 i32[7] i32[]:0,0,0,1,2,3,-1,5,31,-2147483648,2147483647,7,305419896,-126462925,16,300,-300,1,255,256,30 => 0,0,1,1,1,1,1
; outside must: v_max_u32
; run: --kernel=less --grid=5 i8[5] i8[]:0,0,-1,1,1,-1,-128,127,127,-128 => 0,-2,0,1,0
; less never: v_lshlrev_b16
; run: --kernel=more --grid=5 i8[5] i8[]:0,0,-1,1,-1,-1,-128,127,127,3 => 0,-1,-1,-1,-126
; more never: v_lshlrev_b16
; run: --kernel=scaled --grid=4 i16[4] i16[]:15360,0,-16896,9,31743,9,1,0 => 17408,-15872,31744,4
; scaled never: v_med3|v_m(in|ax)_i32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @clamp(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %raised = call i32 @llvm.smax.i32(i32 %a, i32 12)
  %r = call i32 @llvm.umin.i32(i32 %raised, i32 17)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @inside(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = icmp slt i32 %a, %c
  %y = icmp slt i32 %b, %c
  %both = and i1 %x, %y
  %r = zext i1 %both to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @outside(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = icmp ugt i32 %a, %c
  %y = icmp ugt i32 %b, %c
  %any = or i1 %x, %y
  %r = zext i1 %any to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @less(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i8], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i8, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i8], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i8, ptr addrspace(1) %pb
  %r = call i8 @llvm.usub.sat.i8(i8 %a, i8 %b)
  %at = getelementptr i8, ptr addrspace(1) %out, i32 %id
  store i8 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @more(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i8], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i8, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i8], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i8, ptr addrspace(1) %pb
  %r = call i8 @llvm.uadd.sat.i8(i8 %a, i8 %b)
  %at = getelementptr i8, ptr addrspace(1) %out, i32 %id
  store i8 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @scaled(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i16], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i16, ptr addrspace(1) %pb
  %x = bitcast i16 %a to half
  %odd = icmp ugt i16 %b, 5
  %k = select i1 %odd, i32 1, i32 2
  %p = call half @llvm.ldexp(half %x, i32 %k)
  %r = bitcast half %p to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}
