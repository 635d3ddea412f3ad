; A branch follows the last derivative, and the mask of real lanes was spilled.
; llc: -mcpu=gfx900 -stress-regalloc=4
; run: --grid=3 u32:&out.desc --buffer=out=u32[]:1,2,3,4 => 9,7,9,4
; workaround: saved-helpers
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %offset = shl i32 %lane, 2
  %own = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 %offset, i32 0, i32 0)
  call void asm sideeffect "", "~{s[0:11]}"()
  %second = icmp eq i32 %own, 2
  %whole = call i32 @llvm.amdgcn.wqm(i32 7)
  br i1 %second, label %end, label %other
other:
  call void @llvm.amdgcn.wqm.demote(i1 true)
  br label %end
end:
  %value = phi i32 [%whole, %entry], [9, %other]
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}
