; Given code may have the branches that we would remove, and LLVM's division beside them.

; RUN: %llc -mcpu=gfx1030 -wavesel-disable-tuning=flat-regions -stop-after=instruction-select %s -o %t.mir
; RUN: grep SI_IF %t.mir
; RUN: wavesel check %s --against=%t.mir | FileCheck %s
; RUN: %llc -mcpu=gfx1030 -wavesel-disable-tuning=flat-regions,loose-quotients -stop-after=instruction-select %s -o %t.mir
; RUN: wavesel check %s --against=%t.mir | FileCheck %s
; CHECK: accesses: 3 proved, 0 wrong, 0 timeout, 0 unsupported{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p, float %a, float %b) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %id, 7
  br i1 %low, label %scale, label %end
scale:
  %real = uitofp i32 %id to float
  %scaled = fmul float %real, %a
  br label %end
end:
  %x = phi float [0.0, %entry], [%scaled, %scale]
  %r = fdiv float %x, %b, !fpmath !{float 2.5}
  store float %r, ptr addrspace(1) %p
  ret void
}
