; One multiplication serves both.
; workaround: constant-remainder
; llc: -mcpu=gfx900
; k must: 0xaaaaaaab
; run: --grid=1 i32[4] i32:-1 i32:-2147483648 => 178956970,15,-306783378,-2
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %row = udiv i32 %x, 24
  %column = urem i32 %x, 24
  %week = sdiv i32 %y, 7
  %day = srem i32 %y, 7
  %a = insertelement <4 x i32> poison, i32 %row, i32 0
  %b = insertelement <4 x i32> %a, i32 %column, i32 1
  %c = insertelement <4 x i32> %b, i32 %week, i32 2
  %d = insertelement <4 x i32> %c, i32 %day, i32 3
  store <4 x i32> %d, ptr addrspace(1) %out
  ret void
}
