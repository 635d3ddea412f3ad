; SelectionDAG reads the first lane of a pointer that is marked uniform. That is right only by
; the promise, and the report says so.

; RUN: wavesel check %s --selector=dag | FileCheck %s
; CHECK:      accesses: 1 proved, 0 wrong
; CHECK-NEXT: promises relied on: !amdgpu.uniform (1)

; RUN: llc -mcpu=gfx1030 -stop-after=finalize-isel %s -o %t.mir
; RUN: sed 's/, !amdgpu.uniform !0$//' %s > %t.ll
; RUN: not wavesel check %t.ll --selector=dag --against=%t.mir | grep 'wrong: @f: the address differs'

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(ptr addrspace(4) inreg %table, i32 %index) {
  %place = getelementptr float, ptr addrspace(4) %table, i32 %index, !amdgpu.uniform !0
  %v = load float, ptr addrspace(4) %place, !invariant.load !0
  ret float %v
}

!0 = !{}
