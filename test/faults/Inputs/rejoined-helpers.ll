; The helper lanes that rejoin after a loop are off for the atomic.
; llc: -mcpu=gfx1201 -O0
; llc: -mcpu=gfx900 -O0
; run: --grid=2 u32:&out.desc --buffer=out=u32[1] => 14
; workaround: rejoined-helpers
; unproved
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out) {
start:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  br label %loop
loop:
  %trip = phi i32 [0, %start], [%next, %loop]
  %seven = call i32 @llvm.amdgcn.wqm(i32 7)
  %next = add i32 %trip, 1
  %more = icmp ult i32 %trip, %lane
  br i1 %more, label %loop, label %end
end:
  call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 %seven, <4 x i32> %out, i32 0, i32 0, i32 0)
  ret void
}
