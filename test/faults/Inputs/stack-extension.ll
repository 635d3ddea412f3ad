; The registers are taken, so the narrow arguments travel on the stack.
; workaround: stack-extension
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: i32[4] i8:-100 i16:-30000 => -100,-30000,-1,156
; run: i32[4] i8:100 i16:30000 => 100,30000,0,100
target triple = "amdgcn-amd-amdhsa"
define void @widen(ptr addrspace(1) %out, [29 x i32] %taken, i8 signext %a, i16 signext %b,
                   i1 signext %c, i8 zeroext %d) noinline {
  %wa = sext i8 %a to i32
  %wb = sext i16 %b to i32
  %wc = sext i1 %c to i32
  %wd = zext i8 %d to i32
  %v0 = insertelement <4 x i32> poison, i32 %wa, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %wb, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %wc, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %wd, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @caller(ptr addrspace(1) %out, i8 %a, i16 %b) {
  %c = icmp slt i8 %a, 0
  call void @widen(ptr addrspace(1) %out, [29 x i32] zeroinitializer, i8 signext %a,
                   i16 signext %b, i1 signext %c, i8 zeroext %a)
  ret void
}
