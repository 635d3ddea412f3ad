; SelectionDAG compiles these, and LLVM's GlobalISel does not.
; RUN: %select -mcpu=tahiti %s | FileCheck %s --check-prefixes=CHECK,GFX6
; RUN: %select -mcpu=gfx1100 -mattr=+real-true16 %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: leading_zeros:
; GFX6: v_add_i32_e32 [[SUM:v[0-9]+]], vcc, 32,
; GFX6: v_cndmask_b32_e64 v{{[0-9]+}}, [[SUM]], -1, vcc
; CHECK: v_min{{3?}}_u32
define i64 @leading_zeros(i64 %x) {
  %v = call i64 @llvm.ctlz(i64 %x, i1 false)
  ret i64 %v
}

; CHECK-LABEL: loaded_boolean:
; CHECK: v_and_b32{{.*}} 1,
; CHECK: store_{{byte|b8}}
define void @loaded_boolean(ptr addrspace(1) %p, i32 %x) {
  %loaded = load i1, ptr addrspace(1) %p
  %zero = icmp eq i32 %x, 0
  %v = select i1 %loaded, i1 %zero, i1 true
  store i1 %v, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: mask_of_another_width:
; CHECK: v_cmp_lt_u32
define i64 @mask_of_another_width(i32 %x, i32 %y) {
  %v = call i64 @llvm.amdgcn.icmp(i32 %x, i32 %y, i32 36)
  ret i64 %v
}

; CHECK-LABEL: mixed_precision:
; CHECK: v_{{fma|mad|mac|add}}
define float @mixed_precision(i32 %bits, half %b, float %c) {
  %low = trunc i32 %bits to i16
  %a = bitcast i16 %low to half
  %x = fpext half %a to float
  %y = fpext half %b to float
  %v = call float @llvm.fmuladd(float %x, float %y, float %c)
  ret float %v
}
