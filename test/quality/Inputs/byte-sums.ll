; The distances of all bytes of two dwords take one instruction, as does the sum of the bytes of one.
; llc: -mcpu=gfx803
; llc: -mcpu=gfx1100
; run: --kernel=distances --grid=2 i32[2] i32[]:-16711936,16711935,-1,-2139160192,2139095424,5 => 1019,7
; distances must: v_sad_u8
; distances never: v_sub
; run: --kernel=one_twice --grid=2 i32[2] i32[]:-16711936,-2139160192 => 765,385
; one_twice must: v_sad_u8
; run: --kernel=intrinsics --grid=2 i32[2] i32[]:-16711936,16711935,-1,-2139160192,2139095424,5 => 66977279,131334
; tuning: dot-products
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @distances(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %a0.low = lshr i32 %a, 0
  %a0 = and i32 %a0.low, 255
  %a1.low = lshr i32 %a, 8
  %a1 = and i32 %a1.low, 255
  %a2.low = lshr i32 %a, 16
  %a2 = and i32 %a2.low, 255
  %a3.low = lshr i32 %a, 24
  %a3 = and i32 %a3.low, 255
  %b0.low = lshr i32 %b, 0
  %b0 = and i32 %b0.low, 255
  %b1.low = lshr i32 %b, 8
  %b1 = and i32 %b1.low, 255
  %b2.low = lshr i32 %b, 16
  %b2 = and i32 %b2.low, 255
  %b3.low = lshr i32 %b, 24
  %b3 = and i32 %b3.low, 255
  %g0 = sub i32 %a0, %b0
  %d0 = call i32 @llvm.abs(i32 %g0, i1 true)
  %g1 = sub i32 %a1, %b1
  %d1 = call i32 @llvm.abs(i32 %g1, i1 true)
  %g2 = sub i32 %a2, %b2
  %d2 = call i32 @llvm.abs(i32 %g2, i1 true)
  %g3 = sub i32 %a3, %b3
  %d3 = call i32 @llvm.abs(i32 %g3, i1 true)
  %s = add i32 %d2, %c
  %t = add i32 %d0, %d3
  %u = add i32 %s, %t
  %r = add i32 %d1, %u
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @one_twice(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %a0.low = lshr i32 %a, 0
  %a0 = and i32 %a0.low, 255
  %a1.low = lshr i32 %a, 8
  %a1 = and i32 %a1.low, 255
  %a2.low = lshr i32 %a, 16
  %a2 = and i32 %a2.low, 255
  %a3.low = lshr i32 %a, 24
  %a3 = and i32 %a3.low, 255
  %s = add i32 %a2, %a1
  %t = add i32 %a0, %a3
  %u = add i32 %s, %t
  %r = add i32 %a1, %u
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @intrinsics(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %s = call i32 @llvm.amdgcn.msad.u8(i32 %a, i32 %b, i32 %c)
  %t = call i32 @llvm.amdgcn.sad.u16(i32 %a, i32 %b, i32 %s)
  %r = call i32 @llvm.amdgcn.sad.hi.u8(i32 %a, i32 %b, i32 %t)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
