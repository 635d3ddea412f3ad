; Minima and maxima of three, at the ends of both orders.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; k must: v_min3_i32
; k must: v_max3_i32
; k must: v_min3_u32
; k must: v_max3_u32
; run: x32[]:0x80000000,0x7fffffff,0xffffffff,0 => 0x80000000,0x7fffffff,0x7fffffff,0xffffffff
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %lane
  %all = load <4 x i32>, ptr addrspace(1) %place
  %a = extractelement <4 x i32> %all, i32 0
  %b = extractelement <4 x i32> %all, i32 1
  %c = extractelement <4 x i32> %all, i32 2
  %d = extractelement <4 x i32> %all, i32 3
  %smin2 = call i32 @llvm.smin.i32(i32 %a, i32 %b)
  %smin = call i32 @llvm.smin.i32(i32 %smin2, i32 %c)
  %smax2 = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  %smax = call i32 @llvm.smax.i32(i32 %smax2, i32 %c)
  %umin2 = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  %umin = call i32 @llvm.umin.i32(i32 %umin2, i32 %c)
  %umax2 = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %umax = call i32 @llvm.umax.i32(i32 %umax2, i32 %c)
  %out0 = insertelement <4 x i32> %all, i32 %smin, i32 0
  %out1 = insertelement <4 x i32> %out0, i32 %smax, i32 1
  %out2 = insertelement <4 x i32> %out1, i32 %umin, i32 2
  %out3 = insertelement <4 x i32> %out2, i32 %umax, i32 3
  store <4 x i32> %out3, ptr addrspace(1) %place
  ret void
}
