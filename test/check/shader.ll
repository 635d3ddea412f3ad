; Interpolation, kills and exports are proved, and a change to any of them is not.
; RUN: wavesel check --mcpu=gfx900 %s
; RUN: wavesel check --mcpu=gfx1030 --selector=dag %s
; RUN: %llc -mcpu=gfx1030 -stop-after=instruction-select %s -o %t.mir
; RUN: wavesel check %s --against=%t.mir
; DEFINE: %{check} = wavesel check %s --against=%t.changed.mir

; RUN: sed 's/V_ADD_F32_e64/V_SUB_F32_e64/' %t.mir > %t.changed.mir
; RUN: %inputs/status %{check} | FileCheck %s --check-prefix=VALUE
; VALUE: wrong: @pixel: the exported value differs
; VALUE: exit 1

; RUN: sed 's/V_CMP_NLT_F32/V_CMP_GE_F32/' %t.mir > %t.changed.mir
; RUN: %inputs/status %{check} | FileCheck %s --check-prefix=KILL
; KILL: wrong: @pixel: other lanes are killed
; KILL: exit 1

; RUN: sed 's/EXP_DONE 0/EXP_DONE 1/' %t.mir > %t.changed.mir
; RUN: %inputs/status %{check} | FileCheck %s --check-prefix=TARGET
; TARGET: unsupported: @pixel: it is another export, kill or command
; TARGET: exit 3

; RUN: sed '/EXP_DONE/d' %t.mir > %t.changed.mir
; RUN: %inputs/status %{check} | FileCheck %s --check-prefix=LOST
; LOST: a block's exports and kills are not the source's
; LOST: exit 3

; RUN: sed -E 's/(V_INTERP_P2_F32 [^,]*, [^,]*), 2/\1, 3/' %t.mir > %t.changed.mir
; RUN: not %{check}
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @pixel(i32 inreg %mask, float %i, float %j, float %depth) {
  %near = fcmp olt float %depth, 0.5
  call void @llvm.amdgcn.kill(i1 %near)
  %first = call float @llvm.amdgcn.interp.p1(float %i, i32 1, i32 2, i32 %mask)
  %green = call float @llvm.amdgcn.interp.p2(float %first, float %j, i32 1, i32 2, i32 %mask)
  %red = fadd float %i, %j
  call void @llvm.amdgcn.exp.f32(i32 8, i32 1, float %depth, float poison, float poison, float poison, i1 false, i1 false)
  %pair = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %red, float %green)
  call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 3, <2 x half> %pair, <2 x half> poison, i1 true, i1 true)
  ret void
}
