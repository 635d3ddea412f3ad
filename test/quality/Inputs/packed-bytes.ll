; Bytes are added and subtracted within their dword, and odd vectors of them go
; through LDS in the fewest pieces.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; sums never: v_perm|v_lshr|v_bfe|sdwa
; odd never: v_perm|v_lshr|v_bfe|sdwa|(ds_(write|store)[\s\S]*){4}
; run: --kernel=sums u8[]:0,1,127,128,255,255,128,127 u8[]:0,255,1,128,1,255,127,127 => 0,0,128,0,254,0,1,0
; run: --kernel=odd u8[8] u8[]:1,2,3,4,5,6,255,8 => 1,2,3,4,5,6,255,0
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [64 x <8 x i8>] poison, align 8
define amdgpu_kernel void @sums(ptr addrspace(1) %data, ptr addrspace(1) %in) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr inbounds <8 x i8>, ptr addrspace(1) %data, i32 %lane
  %other = getelementptr inbounds <8 x i8>, ptr addrspace(1) %in, i32 %lane
  %own.high = getelementptr inbounds i8, ptr addrspace(1) %own, i32 4
  %other.high = getelementptr inbounds i8, ptr addrspace(1) %other, i32 4
  %a = load <4 x i8>, ptr addrspace(1) %own
  %b = load <4 x i8>, ptr addrspace(1) %other
  %c = load <4 x i8>, ptr addrspace(1) %own.high
  %d = load <4 x i8>, ptr addrspace(1) %other.high
  %sum = add <4 x i8> %a, %b
  %difference = sub <4 x i8> %c, %d
  store <4 x i8> %sum, ptr addrspace(1) %own
  store <4 x i8> %difference, ptr addrspace(1) %own.high
  ret void
}
define amdgpu_kernel void @odd(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr inbounds <8 x i8>, ptr addrspace(1) %in, i32 %lane
  %place = getelementptr inbounds <8 x i8>, ptr addrspace(3) @tile, i32 %lane
  %bytes = load <7 x i8>, ptr addrspace(1) %from, align 2
  store <7 x i8> %bytes, ptr addrspace(3) %place, align 8
  fence syncscope("workgroup") acq_rel
  %back = load <7 x i8>, ptr addrspace(3) %place, align 2
  store <7 x i8> %back, ptr addrspace(1) %out, align 2
  ret void
}
