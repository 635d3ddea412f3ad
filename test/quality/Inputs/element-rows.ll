; An array of short vectors is read and set by whole dwords.
; tuning: index-bits
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1030
; halves never: v_perm|v_bfi|v_lshl_or|v_and_or|(v_cmp[\s\S]*){5}
; bytes never: v_perm|v_bfi|v_lshl_or|v_and_or|(v_cmp[\s\S]*){5}
; wide never: v_cndmask
; run: --kernel=halves u16[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 u16[]:91,92,93,94 u32:6 => 1,2,3,4,5,6,7,8,91,92,93,94,13,14,15,16
; run: --kernel=bytes u8[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 u8[]:91,92,93,255 u32:3 => 1,2,3,4,5,6,7,8,9,10,11,12,91,92,93,255
; run: --kernel=wide u32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15 u32:2 => 8,9,10,11,4,5,6,7,8,9,10,11,12,13,14,15
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @halves(ptr addrspace(1) %data, ptr addrspace(1) %in, i32 %i) {
  %rows = alloca [4 x <4 x i16>], align 8, addrspace(5)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr inbounds <16 x i16>, ptr addrspace(1) %data, i32 %lane
  %old = load <16 x i16>, ptr addrspace(1) %own, align 8
  store <16 x i16> %old, ptr addrspace(5) %rows, align 8
  %row = load <4 x i16>, ptr addrspace(1) %in
  %index = and i32 %i, 3
  %place = getelementptr inbounds <4 x i16>, ptr addrspace(5) %rows, i32 %index
  store <4 x i16> %row, ptr addrspace(5) %place
  %new = load <16 x i16>, ptr addrspace(5) %rows, align 8
  store <16 x i16> %new, ptr addrspace(1) %own, align 8
  ret void
}
define amdgpu_kernel void @bytes(ptr addrspace(1) %data, ptr addrspace(1) %in, i32 %i) {
  %rows = alloca [4 x <4 x i8>], align 4, addrspace(5)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr inbounds <16 x i8>, ptr addrspace(1) %data, i32 %lane
  %old = load <16 x i8>, ptr addrspace(1) %own, align 4
  store <16 x i8> %old, ptr addrspace(5) %rows, align 4
  %row = load <4 x i8>, ptr addrspace(1) %in
  %index = add i32 %i, %lane
  %place = getelementptr inbounds <4 x i8>, ptr addrspace(5) %rows, i32 %index
  store <4 x i8> %row, ptr addrspace(5) %place
  %new = load <16 x i8>, ptr addrspace(5) %rows, align 4
  store <16 x i8> %new, ptr addrspace(1) %own, align 4
  ret void
}
define amdgpu_kernel void @wide(ptr addrspace(1) %data, i32 %i) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr inbounds <16 x i32>, ptr addrspace(1) %data, i32 %lane
  %dwords = load <16 x i32>, ptr addrspace(1) %own, align 16
  %rows = bitcast <16 x i32> %dwords to <4 x i128>
  %row = extractelement <4 x i128> %rows, i32 %i
  store i128 %row, ptr addrspace(1) %own, align 16
  ret void
}
