; The export that ends a killed wave reads no VGPR, so it awaits no load.
; llc: -mcpu=gfx900
; run: --grid=1 u32:&out.desc --buffer=out=u32[]:3 => 3
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out) {
  %old = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 0, i32 0, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %stays = icmp ne i32 %lane, 0
  call void @llvm.amdgcn.kill(i1 %stays)
  %new = add i32 %old, 1
  call void @llvm.amdgcn.raw.buffer.store(i32 %new, <4 x i32> %out, i32 0, i32 0, i32 0)
  ret void
}
