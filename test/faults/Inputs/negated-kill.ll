; A kill or a demotion in a branch spares the lanes that are not in the branch.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=kills --grid=4 u32:&out.desc --buffer=out=u32[4] => 1,2,1,0
; run: --kernel=demotes --grid=4 u32:&out.desc --buffer=out=u32[4] => 1,2,1,0
; workaround: negated-kill
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps void @kills(<4 x i32> inreg %out) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %bit = and i32 %lane, 1
  %one = icmp ne i32 %bit, 0
  %any = icmp ult i32 %lane, 9
  %odd = and i1 %one, %any
  %late = icmp ugt i32 %lane, 1
  br i1 %late, label %test, label %end
test:
  %stays = xor i1 %odd, true
  call void @llvm.amdgcn.kill(i1 %stays)
  br label %end
end:
  call void @llvm.amdgcn.kill(i1 %any)
  %value = select i1 %odd, i32 2, i32 1
  %offset = shl i32 %lane, 2
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @demotes(<4 x i32> inreg %out) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %bit = and i32 %lane, 1
  %one = icmp ne i32 %bit, 0
  %any = icmp ult i32 %lane, 9
  %odd = and i1 %one, %any
  %late = icmp ugt i32 %lane, 1
  br i1 %late, label %test, label %end
test:
  %stays = xor i1 %odd, true
  call void @llvm.amdgcn.wqm.demote(i1 %stays)
  br label %end
end:
  call void @llvm.amdgcn.wqm.demote(i1 %any)
  %value = select i1 %odd, i32 2, i32 1
  %offset = shl i32 %lane, 2
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}
