; Helper lanes are turned on between the load of a uniform value and its test.
; They must not decide the branch.
; llc: -mcpu=gfx1201
; llc: -mcpu=gfx900
; run: --grid=1 u32:&out.desc --buffer=out=u32[]:2 => 7
; workaround: uniform-helpers
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out) {
  %zero = call i32 @llvm.amdgcn.wqm(i32 0)
  %mode = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 0, i32 0, i32 0)
  %low = and i32 %mode, 3
  %chosen = icmp eq i32 %low, 2
  br i1 %chosen, label %write, label %end
write:
  %value = or i32 %zero, 7
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 0, i32 0, i32 0)
  br label %end
end:
  ret void
}
