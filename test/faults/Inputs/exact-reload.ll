; A block begins with a store, and then takes a derivative of a spilled value.
; llc: -mcpu=gfx1030 -O0
; llc: -mcpu=gfx900 -O0
; run: --kernel=k --grid=1 u32:&out.desc --buffer=out=u32[]:1,2,3,4 => 1,2,5,2
; run: --kernel=demotes --grid=1 u32:&out.desc --buffer=out=u32[]:1,2,3,4 => 1,2,5,2
; workaround: exact-reload
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %offset = shl i32 %lane, 2
  %own = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 %offset, i32 0, i32 0)
  br label %rest
rest:
  call void @llvm.amdgcn.raw.buffer.store(i32 5, <4 x i32> %out, i32 8, i32 0, i32 0)
  %next = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %own, i32 177, i32 15, i32 15, i1 true)
  %whole = call i32 @llvm.amdgcn.wqm(i32 %next)
  call void @llvm.amdgcn.raw.buffer.store(i32 %whole, <4 x i32> %out, i32 12, i32 0, i32 0)
  ret void
}

; The block after a demotion begins without helper lanes.
define amdgpu_ps void @demotes(<4 x i32> inreg %out) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %offset = shl i32 %lane, 2
  %own = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 %offset, i32 0, i32 0)
  call void @llvm.amdgcn.wqm.demote(i1 true)
  call void @llvm.amdgcn.raw.buffer.store(i32 5, <4 x i32> %out, i32 8, i32 0, i32 0)
  %next = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %own, i32 177, i32 15, i32 15, i1 true)
  %whole = call i32 @llvm.amdgcn.wqm(i32 %next)
  call void @llvm.amdgcn.raw.buffer.store(i32 %whole, <4 x i32> %out, i32 12, i32 0, i32 0)
  ret void
}
