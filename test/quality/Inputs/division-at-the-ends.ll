; Signed 64-bit division by constants rounds toward zero.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; k never: v_rcp
; run: i64[]:-9223372036854775808,0,0,0 => -922337203685477580,-1,0,3074457345618258602
; run: i64[]:9223372036854775807,0,0,0 => 922337203685477580,0,63,-3074457345618258602
; run: i64[]:-1,0,0,0 => 0,-1,-1,0
; run: i64[]:-64,0,0,0 => -6,-1,0,21
; run: i64[]:-65,0,0,0 => -6,-2,-1,21
; run: i64[]:123456789012,0,0,0 => 12345678901,4,20,-41152263004
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr <4 x i64>, ptr addrspace(1) %data, i32 %lane
  %all = load <4 x i64>, ptr addrspace(1) %place
  %a = extractelement <4 x i64> %all, i32 0
  %b = extractelement <4 x i64> %all, i32 1
  %c = extractelement <4 x i64> %all, i32 2
  %d = extractelement <4 x i64> %all, i32 3
  %q = sdiv i64 %a, 10
  %r = srem i64 %a, 7
  %s = srem i64 %a, -64
  %t = sdiv i64 %a, -3
  %out0 = insertelement <4 x i64> %all, i64 %q, i32 0
  %out1 = insertelement <4 x i64> %out0, i64 %r, i32 1
  %out2 = insertelement <4 x i64> %out1, i64 %s, i32 2
  %out3 = insertelement <4 x i64> %out2, i64 %t, i32 3
  store <4 x i64> %out3, ptr addrspace(1) %place
  ret void
}
