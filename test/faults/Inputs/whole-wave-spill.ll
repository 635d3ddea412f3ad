; The source of a reduction is reloaded into the register of the other side's result.
; llc: -mcpu=gfx1030 -stress-regalloc=3
; run: --grid=4 u32:&out.desc --buffer=out=u32[]:1,2,3,4,5,6,7,8,9,10,11,12 => 1,2,7,8,5,6,7,8,9,10,11,12
; workaround: whole-wave-spill
; unproved
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_cs void @k(<4 x i32> inreg %out) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %offset = shl i32 %lane, 2
  %own = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 %offset, i32 0, i32 0)
  call void asm sideeffect "", "~{v0},~{v1},~{v2},~{v3},~{v4}"()
  %other = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 %offset, i32 16, i32 0)
  %early = icmp ult i32 %lane, 2
  br i1 %early, label %reduce, label %end
reduce:
  %filled = call i32 @llvm.amdgcn.set.inactive(i32 %own, i32 0)
  %whole = call i32 @llvm.amdgcn.strict.wwm(i32 %filled)
  br label %end
end:
  %value = phi i32 [%whole, %reduce], [%other, %entry]
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}
