; A change to any kind of instruction is refuted, or at least not proved.

; RUN: wavesel check %s | FileCheck %s
; CHECK: accesses: 6 proved, 0 wrong, 0 timeout, 0 unsupported{{$}}

; RUN: %llc -mcpu=gfx1030 -stop-after=instruction-select %s -o %t.mir
; DEFINE: %{check} = %S/Inputs/status %s --against=%t.bad.mir

; RUN: sed s/V_SIN_/V_COS_/ %t.mir > %t.bad.mir
; RUN: %{check} | FileCheck %s --check-prefix=SINE
; SINE: {{(unsupported|assumed|wrong)}}: @sine:

; RUN: sed s/V_ADD_F16/V_MUL_F16/ %t.mir > %t.bad.mir
; RUN: %{check} | FileCheck %s --check-prefix=HALF
; HALF: wrong: @halves:

; RUN: sed '/DS_READ/s/, 16, 0/, 20, 0/' %t.mir > %t.bad.mir
; RUN: %{check} | FileCheck %s --check-prefix=LOCAL
; LOCAL: wrong: @local: the address differs

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @sine(ptr addrspace(1) %p, float %x) {
  %v = call float @llvm.sin.f32(float %x)
  store float %v, ptr addrspace(1) %p
  ret void
}

define amdgpu_cs void @halves(ptr addrspace(1) %p, half %x, half %y) {
  %v = fadd half %x, %y
  store half %v, ptr addrspace(1) %p
  ret void
}

define amdgpu_cs void @local(ptr addrspace(1) %p, ptr addrspace(3) %table) {
  %entry = getelementptr inbounds i32, ptr addrspace(3) %table, i32 4
  %index = load i32, ptr addrspace(3) %entry
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %index
  store i32 1, ptr addrspace(1) %q
  ret void
}

define amdgpu_cs void @conversions(ptr addrspace(1) %p, float %x, i32 %n) {
  %narrow = fptrunc float %x to half
  store volatile half %narrow, ptr addrspace(1) %p
  %wide = sitofp i32 %n to double
  store volatile double %wide, ptr addrspace(1) %p
  ret void
}

; The lanes that break leave the counter undefined, and the others agree on it.
define amdgpu_cs float @search(ptr addrspace(4) inreg %table, i32 inreg %n, float %wanted) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %place = getelementptr float, ptr addrspace(4) %table, i32 %i
  %value = load float, ptr addrspace(4) %place
  %found = fcmp ogt float %value, %wanted
  br i1 %found, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  br label %head
exit:
  %result = phi float [ 0.0, %head ], [ %value, %body ]
  ret float %result
}
