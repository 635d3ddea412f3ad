; Lanes 0 and 1 take the branch and must read *b; lanes 2 and 3 must read *a. LLVM's GlobalISel
; keeps the pointer in SGPRs, so that every lane reads *b.

; DEFINE: %{run} = wavesel run %s --grid=4 'f32[]:1' 'f32[]:2' 'f32[4]'
; RUN: %{run} --mcpu=gfx1030 | FileCheck %s --check-prefix=RIGHT
; RUN: %{run} --mcpu=gfx900 | FileCheck %s --check-prefix=RIGHT
; RUN: %{run} --selector=dag | FileCheck %s --check-prefix=RIGHT
; RIGHT: argument 2 = f32[4]:2,2,1,1{{$}}

; RUN: %{run} --selector=gisel --mcpu=gfx1030 | FileCheck %s --check-prefix=WRONG
; RUN: %{run} --selector=gisel --mcpu=gfx900 | FileCheck %s --check-prefix=WRONG
; WRONG: argument 2 = f32[4]:2,2,2,2{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @pick(ptr addrspace(4) %a, ptr addrspace(4) %b, ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr float, ptr addrspace(1) %out, i32 %id
  %is.low = icmp ult i32 %id, 2
  br i1 %is.low, label %low, label %join
low:
  store volatile float 0.0, ptr addrspace(1) %mine
  br label %join
join:
  %from = phi ptr addrspace(4) [ %a, %entry ], [ %b, %low ]
  %value = load float, ptr addrspace(4) %from
  store float %value, ptr addrspace(1) %mine
  ret void
}
