; One shift finds a byte or a half of 64 bits. Bytes that stay together are not taken apart.
; tuning: index-bits
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=get_byte --grid=4 i32[4] i64[]:-8613303245920329199,0,-8613303245920329199,3,-8613303245920329199,4,-8613303245920329199,7 => 17,68,85,136
; get_byte never: v_cndmask
; run: --kernel=set_half --grid=3 i64[3] i64[]:-8613303245920329199,0,-8613303245920329199,1,-8613303245920329199,3 => -8613303245920272676,-8613303242788691439,-82078176797056495
; set_half never: v_cndmask
; run: --kernel=gather --grid=1 i32[1] i32[]:286331297,572699170,868430643,-733723580 => -725372255
; gather never: (?s)(v_perm.*){3}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @get_byte(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i64>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i64>, ptr addrspace(1) %p
  %a = extractelement <2 x i64> %all, i32 0
  %b = extractelement <2 x i64> %all, i32 1
  %bytes = bitcast i64 %a to <8 x i8>
  %byte = extractelement <8 x i8> %bytes, i64 %b
  %r = zext i8 %byte to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @set_half(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i64>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i64>, ptr addrspace(1) %p
  %a = extractelement <2 x i64> %all, i32 0
  %b = extractelement <2 x i64> %all, i32 1
  %halves = bitcast i64 %a to <4 x i16>
  %r = insertelement <4 x i16> %halves, i16 -292, i64 %b
  %at = getelementptr <4 x i16>, ptr addrspace(1) %out, i32 %id
  store <4 x i16> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @gather(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <4 x i32>, ptr addrspace(1) %p
  %bytes = bitcast <4 x i32> %all to <16 x i8>
  %r = shufflevector <16 x i8> %bytes, <16 x i8> poison, <4 x i32> <i32 0, i32 5, i32 10, i32 15>
  %at = getelementptr <4 x i8>, ptr addrspace(1) %out, i32 %id
  store <4 x i8> %r, ptr addrspace(1) %at
  ret void
}
