; Bytes that move within a dword or across two.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=across --grid=7 i32[7] i32[]:0,0,1,2,-1,5,-2147483648,2147483647,305419896,-126462925,300,-300,255,256 => 0,131072,393215,-32768,1412633140,-19660800,16777216
; across must: v_alignbit
; across never: v_perm
; run: --kernel=set --grid=7 i32[7] i32[]:0,0,0,1,2,3,-1,5,31,-2147483648,2147483647,7,305419896,-126462925,16,300,-300,1,255,256,30 => 0,33554433,100663295,-16777216,305419827,54316,255
; set must: v_bfi_b32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @across(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %s = shufflevector <2 x i16> %x, <2 x i16> %y, <2 x i32> <i32 1, i32 2>
  %r = bitcast <2 x i16> %s to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @set(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = bitcast i32 %a to <4 x i8>
  %y = trunc i32 %b to i8
  %i = and i32 %c, 3
  %s = insertelement <4 x i8> %x, i8 %y, i32 %i
  %r = bitcast <4 x i8> %s to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
