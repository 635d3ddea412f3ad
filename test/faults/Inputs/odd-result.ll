; A call's result with elements of 31 bits is read in another block.
; llc: -mcpu=gfx900
; run: --grid=1 u32[2] u32:5 => 5,9
; workaround: odd-vectors
target triple = "amdgcn-amd-amdhsa"
define internal <3 x i31> @spread(i31 %x) noinline {
  %first = insertelement <3 x i31> splat (i31 7), i31 %x, i32 0
  ret <3 x i31> %first
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
entry:
  %narrow = trunc i32 %x to i31
  %made = call <3 x i31> @spread(i31 %narrow)
  %any = icmp ne i32 %x, 0
  br i1 %any, label %use, label %end
use:
  %changed = insertelement <3 x i31> %made, i31 9, i32 1
  %two = shufflevector <3 x i31> %changed, <3 x i31> poison, <2 x i32> <i32 0, i32 1>
  %wide = zext <2 x i31> %two to <2 x i32>
  store <2 x i32> %wide, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
