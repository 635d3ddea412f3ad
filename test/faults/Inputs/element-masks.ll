; Intrinsics that make or follow a mask. Lane N's mask has the bits of N.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030 -O0
; llc: -mcpu=gfx1201
; workaround: missing-expansions
; run: --kernel=zeros --grid=9 i32[9] => 4,0,1,0,2,0,1,0,3
; run: --kernel=length --grid=6 i32[6] => 0,1,2,3,4,4
; run: --kernel=compress --grid=16 x32[16] => 0x0d0c0b0a,0x0d0c0b01,0x0d0c0b02,0x0d0c0201,0x0d0c0b03,0x0d0c0301,0x0d0c0302,0x0d030201,0x0d0c0b04,0x0d0c0401,0x0d0c0402,0x0d040201,0x0d0c0403,0x0d040301,0x0d040302,0x04030201
; run: --kernel=match --grid=6 i32[6] => 0,1,0,1,4,4
; run: --kernel=dependence --grid=6 x32[6] => 0x000000f3,0x000000f1,0x000000ff,0x00000011,0x00000033,0x00000077
target triple = "amdgcn-amd-amdhsa"

define internal <4 x i1> @mask() alwaysinline {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = trunc i32 %id to i4
  %mask = bitcast i4 %low to <4 x i1>
  ret <4 x i1> %mask
}

define internal void @put(ptr addrspace(1) %out, i32 %value) alwaysinline {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @zeros(ptr addrspace(1) %out) {
  %mask = call <4 x i1> @mask()
  %r = call i32 @llvm.experimental.cttz.elts(<4 x i1> %mask, i1 false)
  call void @put(ptr addrspace(1) %out, i32 %r)
  ret void
}

define amdgpu_kernel void @length(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %r = call i32 @llvm.experimental.get.vector.length(i64 %wide, i32 4, i1 false)
  call void @put(ptr addrspace(1) %out, i32 %r)
  ret void
}

define amdgpu_kernel void @compress(ptr addrspace(1) %out) {
  %mask = call <4 x i1> @mask()
  %r = call <4 x i8> @llvm.experimental.vector.compress(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <4 x i1> %mask, <4 x i8> <i8 10, i8 11, i8 12, i8 13>)
  %bytes = bitcast <4 x i8> %r to i32
  call void @put(ptr addrspace(1) %out, i32 %bytes)
  ret void
}

; Looks for 5 + N / 4 and for 7 among 5, 9, 7 and 9.
define amdgpu_kernel void @match(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %quarter = lshr i32 %id, 2
  %first = add i32 %quarter, 5
  %wanted = insertelement <2 x i32> splat (i32 7), i32 %first, i32 0
  %mask = call <4 x i1> @mask()
  %r = call <4 x i1> @llvm.experimental.vector.match(<4 x i32> <i32 5, i32 9, i32 7, i32 9>, <2 x i32> %wanted, <4 x i1> %mask)
  %bits = bitcast <4 x i1> %r to i4
  %wide = zext i4 %bits to i32
  call void @put(ptr addrspace(1) %out, i32 %wide)
  ret void
}

; The second pointer is N - 2 elements after the first.
define amdgpu_kernel void @dependence(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = addrspacecast ptr addrspace(1) %out to ptr
  %gap = sub i32 %id, 2
  %second = getelementptr i32, ptr %first, i32 %gap
  %raw = call <4 x i1> @llvm.loop.dependence.raw.mask(ptr %first, ptr %second, i64 4)
  %war = call <4 x i1> @llvm.loop.dependence.war.mask(ptr %first, ptr %second, i64 4)
  %both = shufflevector <4 x i1> %raw, <4 x i1> %war, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %bits = bitcast <8 x i1> %both to i8
  %wide = zext i8 %bits to i32
  call void @put(ptr addrspace(1) %out, i32 %wide)
  ret void
}
