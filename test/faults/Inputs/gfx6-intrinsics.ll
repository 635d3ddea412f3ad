; gfx6 has no steady counter, and no load of three dwords.
; llc: -mcpu=gfx600
; run: --grid=1 u32[]:9,9,9,9 u32:&in.desc --buffer=in=u32[]:1,2,3 => 1,2,3,0
; k must: buffer_load_dwordx4
; unproved
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, <4 x i32> %in) {
  %three = call <3 x i32> @llvm.amdgcn.raw.atomic.buffer.load(<4 x i32> %in, i32 0, i32 0, i32 0)
  %time = call i64 @llvm.readsteadycounter()
  %low = trunc i64 %time to i32
  %wide = shufflevector <3 x i32> %three, <3 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
  %all = insertelement <4 x i32> %wide, i32 %low, i32 3
  store <4 x i32> %all, ptr addrspace(1) %out
  ret void
}
