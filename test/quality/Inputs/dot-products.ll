; The products of all elements of two dwords take one instruction.
; tuning: dot-products
; llc: -mcpu=gfx906
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1100
; run: --kernel=unsigned --grid=3 i32[3] i32[]:-2139062144,-2139062144,-1,-1,2139160321,50299007 => 65536,260101,65663
; unsigned must: v_dot4_u32_u8
; run: --kernel=signed --grid=3 i32[3] i32[]:-2139062144,-2139062144,-1,-1,2139160321,50299007 => 65536,5,639
; signed must: v_dot4c?_i32_iu?8
; run: --kernel=mixed --grid=3 i32[3] i32[]:-2139062144,-2139062144,-1,-1,2139160321,50299007 => -65536,-1019,-32385
; mixed never: v_dot4c?_[iu]32_[iu]8
; run: --kernel=halves --grid=3 i32[3] i32[]:-2139062144,-2139062144,-1,-1,2139160321,50299007 => 2130739200,3,33358337
; run: --kernel=unsigned_halves --grid=3 i32[3] i32[]:-2139062144,-2139062144,-1,-1,2139160321,50299007 => -2130673664,-262141,-2122513919
; run: --kernel=crossed --grid=3 i32[3] i32[]:-2139062144,-2139062144,-1,-1,2139160321,50299007 => 65536,260100,81536
; crossed never: v_dot
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @unsigned(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %all, i32 0
  %b = extractelement <2 x i32> %all, i32 1
  %x = bitcast i32 %a to <4 x i8>
  %y = bitcast i32 %b to <4 x i8>
  %wx = zext <4 x i8> %x to <4 x i32>
  %wy = zext <4 x i8> %y to <4 x i32>
  %products = mul <4 x i32> %wx, %wy
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %products)
  %r = add i32 %sum, %id
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @signed(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %all, i32 0
  %b = extractelement <2 x i32> %all, i32 1
  %x = bitcast i32 %a to <4 x i8>
  %y = bitcast i32 %b to <4 x i8>
  %wx = sext <4 x i8> %x to <4 x i32>
  %wy = sext <4 x i8> %y to <4 x i32>
  %products = mul <4 x i32> %wx, %wy
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %products)
  %r = add i32 %sum, %id
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @mixed(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %all, i32 0
  %b = extractelement <2 x i32> %all, i32 1
  %x = bitcast i32 %a to <4 x i8>
  %y = bitcast i32 %b to <4 x i8>
  %wx = sext <4 x i8> %x to <4 x i32>
  %wy = zext <4 x i8> %y to <4 x i32>
  %products = mul <4 x i32> %wx, %wy
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %products)
  %r = add i32 %sum, %id
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @halves(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %all, i32 0
  %b = extractelement <2 x i32> %all, i32 1
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %wx = sext <2 x i16> %x to <2 x i32>
  %wy = sext <2 x i16> %y to <2 x i32>
  %products = mul <2 x i32> %wx, %wy
  %sum = call i32 @llvm.vector.reduce.add(<2 x i32> %products)
  %r = add i32 %sum, %id
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @unsigned_halves(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %all, i32 0
  %b = extractelement <2 x i32> %all, i32 1
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %wx = zext <2 x i16> %x to <2 x i32>
  %wy = zext <2 x i16> %y to <2 x i32>
  %products = mul <2 x i32> %wx, %wy
  %sum = call i32 @llvm.vector.reduce.add(<2 x i32> %products)
  %r = add i32 %sum, %id
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @crossed(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i32>, ptr addrspace(1) %p
  %a = extractelement <2 x i32> %all, i32 0
  %b = extractelement <2 x i32> %all, i32 1
  %x = bitcast i32 %a to <4 x i8>
  %in.order = bitcast i32 %b to <4 x i8>
  %y = shufflevector <4 x i8> %in.order, <4 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 0>
  %wx = zext <4 x i8> %x to <4 x i32>
  %wy = zext <4 x i8> %y to <4 x i32>
  %products = mul <4 x i32> %wx, %wy
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %products)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
