; The helper lanes of a short first block are off again for the export.
; llc: -mcpu=gfx1010
; llc: -mcpu=gfx900
; k must: s_mov_b\d+ (s\S+), exec[\s\S]*s_wqm[\s\S]*s_and_b\d+ (exec\w*), \2, \1\s[\s\S]*exp mrt0
; workaround: stale-exec-copy
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(i32 inreg %mode) {
  %color = call float @llvm.amdgcn.wqm(float 1.0)
  %sleeps = icmp eq i32 %mode, 0
  br i1 %sleeps, label %sleep, label %end
sleep:
  call void @llvm.amdgcn.s.sleep(i32 1)
  br label %end
end:
  call void @llvm.amdgcn.exp(i32 0, i32 1, float %color, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
