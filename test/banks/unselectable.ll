; SelectionDAG compiles these, and LLVM's GlobalISel does not.
; RUN: %select -mcpu=tahiti %s | FileCheck %s
; RUN: %select -mcpu=gfx1100 -mattr=+real-true16 %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: loaded_boolean:
; CHECK: v_and_b{{(16|32).*}} 1,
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
