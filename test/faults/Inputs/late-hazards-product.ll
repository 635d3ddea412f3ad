; A product of 16 passes needs 20 wait states, also where 19 are there already.
; llc: -mcpu=gfx950
; k must: (?s)v_mfma.*s_nop
; workaround: late-hazards
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, <4 x half> %a) "amdgpu-flat-work-group-size"="64,64" {
  %d = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4f16(<4 x half> %a, <4 x half> %a, <32 x float> zeroinitializer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %first = extractelement <32 x float> %d, i32 0
  %r = fmul float %first, %first
  store float %r, ptr addrspace(1) %out
  ret void
}
