; A ballot counts no lane that a kill before it has removed.
; RUN: %llc -mcpu=gfx1030 %s -o - | FileCheck %s
; RUN: wavesel check --stage=object --mcpu=gfx1030 %s
; RUN: wavesel check --mcpu=gfx1030 %s
; RUN: %llc -mcpu=gfx1030 -wavesel-disable-workaround=stale-lanes -filetype=obj %s -o %t.o
; RUN: not wavesel check --mcpu=gfx1030 --against %t.o %s | grep '@late: an access may have other operands'
; RUN: %llc -mcpu=gfx1030 -wavesel-disable-workaround=stale-lanes -stop-after=wavesel-select %s -o %t.mir
; RUN: not wavesel check --mcpu=gfx1030 --against %t.mir %s | grep '@late: it rests on a form of a ballot'
target triple = "amdgcn-mesa-mesa3d"

; CHECK-LABEL: late:
; CHECK: s_and_b32 exec_lo
; CHECK: s_and_b32 s{{[0-9]+}}, {{.*}}exec_lo
define amdgpu_ps void @late(float %x, i32 %n) {
  %small = icmp ult i32 %n, 9
  %stays = fcmp ogt float %x, 0.0
  call void @llvm.amdgcn.kill(i1 %stays)
  %votes = call i32 @llvm.amdgcn.ballot.i32(i1 %small)
  %r = bitcast i32 %votes to float
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %r, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
