; Lane 1 only helps. It is off for the first store, and on again for the load in
; a waterfall loop and for the derivative after that.
; llc: -mcpu=gfx1201 -mattr=+wavefrontsize64
; llc: -mcpu=gfx900
; run: --grid=1 --wave-size=64 u32:&out.desc,&even.desc,&odd.desc --buffer=out=u32[2] --buffer=even=u32[]:3 --buffer=odd=u32[]:10 => 5,17
; workaround: waterfall-helpers
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out, <4 x i32> inreg %even, <4 x i32> inreg %odd) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(i32 5, <4 x i32> %out, i32 0, i32 0, i32 0)
  %is.odd = icmp eq i32 %lane, 1
  %table = select i1 %is.odd, <4 x i32> %odd, <4 x i32> %even
  %own = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %table, i32 0, i32 0, i32 0)
  %more = add i32 %own, 7
  %next = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %more, i32 177, i32 15, i32 15, i1 true)
  %whole = call i32 @llvm.amdgcn.wqm(i32 %next)
  call void @llvm.amdgcn.raw.buffer.store(i32 %whole, <4 x i32> %out, i32 4, i32 0, i32 0)
  ret void
}
