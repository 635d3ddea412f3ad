; The case of the workaround inactive-mask. The allocator would not reload an undefined mask.
; DEFINE: %{modes} = %llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900 %s -o - \
; DEFINE:   -stop-before=amdgpu-pre-ra-long-branch-reg
; RUN: %{modes} | FileCheck %s -DFLAG=
; RUN: %{modes} -wavesel-disable-workaround=inactive-mask | FileCheck %s '-DFLAG=undef '

; CHECK: [[SAVED:%[0-9]+]]:{{.*}} = ENTER_STRICT_WWM
; CHECK: V_SET_INACTIVE_B32 {{.*}}, [[FLAG]][[SAVED]], implicit
define amdgpu_cs float @k(float %x) {
  %filled = call float @llvm.amdgcn.set.inactive(float %x, float 1.0)
  %whole = call float @llvm.amdgcn.strict.wwm(float %filled)
  ret float %whole
}
