; A kill takes all lanes of a branch. What follows it would never end, or fault.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201 -O0
; run: --kernel=loops --grid=8 u32:&out.desc,0 --buffer=out=u32[8] => 0,0,0,0,9,9,9,9
; run: --kernel=loops --grid=8 u32:&out.desc,3 --buffer=out=u32[8] => 3,3,3,3,9,9,9,9
; run: --kernel=demotes --grid=8 u32:&out.desc,0 --buffer=out=u32[8] => 0,0,0,0,9,9,9,9
; run: --kernel=demotes --grid=8 u32:&out.desc,2 --buffer=out=u32[8] => 2,2,2,2,9,9,9,9
; run: --kernel=loads --grid=8 u32:&out.desc,0,0 --buffer=out=u32[8] => 0,0,0,0,9,9,9,9
; run: --kernel=nested --grid=8 u32:&out.desc,0,0 --buffer=out=u32[8] => 9,9,9,9,0,0,0,0
; cheap never: s_cbranch_execz[\s\S]*s_cbranch_execz
; workaround: empty-branch
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps void @loops(<4 x i32> inreg %out, i32 inreg %trips) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %early = icmp ult i32 %lane, 4
  br i1 %early, label %test, label %end
test:
  %some = icmp ne i32 %trips, 0
  call void @llvm.amdgcn.kill(i1 %some)
  br label %loop
loop:
  %count = phi i32 [0, %test], [%next, %loop]
  %next = add i32 %count, 1
  %again = icmp ne i32 %next, %trips
  br i1 %again, label %loop, label %end
end:
  %value = phi i32 [9, %entry], [%next, %loop]
  %offset = shl i32 %lane, 2
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}

; The loop holds the demotion, and an inner branch has ended before its test.
define amdgpu_ps void @demotes(<4 x i32> inreg %out, i32 inreg %trips) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %early = icmp ult i32 %lane, 4
  br i1 %early, label %loop, label %end
loop:
  %count = phi i32 [0, %entry], [%next, %latch]
  %next = add i32 %count, 1
  %low = icmp ult i32 %lane, 6
  br i1 %low, label %test, label %latch
test:
  %some = icmp ne i32 %trips, 0
  call void @llvm.amdgcn.wqm.demote(i1 %some)
  br label %latch
latch:
  %again = icmp ne i32 %next, %trips
  br i1 %again, label %loop, label %end
end:
  %value = phi i32 [9, %entry], [%next, %latch]
  %offset = shl i32 %lane, 2
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @loads(<4 x i32> inreg %out, ptr addrspace(4) inreg %from) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %early = icmp ult i32 %lane, 4
  br i1 %early, label %test, label %end
test:
  %some = icmp ne ptr addrspace(4) %from, null
  call void @llvm.amdgcn.kill(i1 %some)
  %loaded = load i32, ptr addrspace(4) %from
  br label %end
end:
  %value = phi i32 [9, %entry], [%loaded, %test]
  %offset = shl i32 %lane, 2
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}

; Half of the lanes have left the outer loop when the others are killed.
define amdgpu_ps void @nested(<4 x i32> inreg %out, ptr addrspace(4) inreg %from) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  br label %outer
outer:
  %first = phi i1 [true, %entry], [false, %latch]
  call void @llvm.amdgcn.kill(i1 %first)
  br label %inner
inner:
  %count = phi i32 [0, %outer], [%next, %inner]
  %next = add i32 %count, 1
  %again = icmp ult i32 %count, %lane
  br i1 %again, label %inner, label %test
test:
  br i1 %first, label %latch, label %load
load:
  %loaded = load i32, ptr addrspace(4) %from
  br label %latch
latch:
  %value = phi i32 [9, %test], [%loaded, %load]
  %late = icmp uge i32 %lane, 4
  br i1 %late, label %outer, label %end
end:
  %offset = shl i32 %lane, 2
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}

; A load that cannot fault needs no second branch.
define amdgpu_ps i32 @cheap(ptr addrspace(4) inreg dereferenceable(4) %from, i32 %x, i32 %y) {
entry:
  %early = icmp ult i32 %x, 4
  br i1 %early, label %test, label %end
test:
  %some = icmp ne i32 %y, 0
  call void @llvm.amdgcn.kill(i1 %some)
  %loaded = load i32, ptr addrspace(4) %from
  br label %end
end:
  %value = phi i32 [9, %entry], [%loaded, %test]
  ret i32 %value
}
