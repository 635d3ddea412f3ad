; Two descriptors take turns, and values move out of their way and back.
; llc: -mcpu=gfx900 -stress-regalloc=4
; run: --grid=2 u32:&out.desc,&table.desc --buffer=out=u32[]:1,2,3,4,5,6,7,8 --buffer=table=u32[]:9 => 1,9,3,1,5,1,7,5
; workaround: waterfall-spill
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_cs void @k(<4 x i32> inreg %out, <4 x i32> inreg %table) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %row = shl i32 %lane, 4
  %a = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 %row, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 %row, i32 8, i32 0)
  %first = icmp eq i32 %lane, 0
  %from = select i1 %first, <4 x i32> %table, <4 x i32> %out
  br label %loop
loop:
  %count = phi i32 [0, %entry], [%next, %loop]
  %c = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %from, i32 0, i32 0, i32 0)
  %low = insertelement <2 x i32> poison, i32 %a, i32 0
  %pair = insertelement <2 x i32> %low, i32 %c, i32 1
  call void @llvm.amdgcn.raw.buffer.store(<2 x i32> %pair, <4 x i32> %out, i32 %row, i32 0, i32 0)
  %next = add i32 %count, 1
  %again = icmp ult i32 %next, %b
  br i1 %again, label %loop, label %end
end:
  %left = insertelement <2 x i32> poison, i32 %b, i32 0
  %both = insertelement <2 x i32> %left, i32 %a, i32 1
  call void @llvm.amdgcn.raw.buffer.store(<2 x i32> %both, <4 x i32> %out, i32 %row, i32 8, i32 0)
  ret void
}
