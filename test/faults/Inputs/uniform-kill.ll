; A kill on a uniform compare compiles, and ends all lanes or none.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --grid=2 u32:&out.desc,1 --buffer=out=u32[2] => 5,5
; run: --grid=2 u32:&out.desc,0 --buffer=out=u32[2] => 0,0
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out, i32 inreg %mode) {
  %stays = icmp eq i32 %mode, 1
  call void @llvm.amdgcn.kill(i1 %stays)
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %offset = shl i32 %lane, 2
  call void @llvm.amdgcn.raw.buffer.store(i32 5, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}
