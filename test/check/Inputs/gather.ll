; ARGS: --grid=6 x32[]:9,0x80f1a2b3,3,0xfffffff4,1,0x7c6d5e4f,2,0x8899aabb,5,6,0xc1c2c3c4,8,0,4,0xfe,7 x32[40] x32[]:11,22,33,44,55,66,77,88 i32:3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %out, ptr addrspace(4) %table, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %entry = getelementptr inbounds i32, ptr addrspace(4) %table, i32 %n
  %bias = load i32, ptr addrspace(4) %entry, align 4
  %own = getelementptr inbounds i32, ptr addrspace(1) %data, i32 %id
  %key = load i32, ptr addrspace(1) %own, align 4
  %slot = and i32 %key, 7
  %far = getelementptr inbounds i32, ptr addrspace(1) %data, i32 %slot
  %far.byte = getelementptr inbounds i8, ptr addrspace(1) %far, i64 7
  %byte = load i8, ptr addrspace(1) %far.byte, align 1
  %half = load i16, ptr addrspace(1) %far, align 2
  %signed = sext i8 %byte to i32
  %unsigned = zext i16 %half to i32
  %sum = add i32 %signed, %bias
  %row = getelementptr inbounds [5 x i32], ptr addrspace(1) %out, i32 %id
  %pair.0 = insertelement <2 x i32> poison, i32 %sum, i32 0
  %pair = insertelement <2 x i32> %pair.0, i32 %unsigned, i32 1
  store <2 x i32> %pair, ptr addrspace(1) %row, align 4
  %tail = getelementptr inbounds i8, ptr addrspace(1) %row, i64 12
  %short = trunc i32 %key to i16
  store i16 %short, ptr addrspace(1) %tail, align 2
  %back = load i32, ptr addrspace(1) %own, align 4
  store i32 %bias, ptr addrspace(1) %own, align 4
  %last = getelementptr inbounds i8, ptr addrspace(1) %row, i64 16
  store i32 %back, ptr addrspace(1) %last, align 4
  ret void
}
