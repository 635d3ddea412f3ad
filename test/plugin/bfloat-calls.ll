; Arguments and results hold two bfloats in each register.
; RUN: %select -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s | FileCheck %s

; CHECK-LABEL: result:
; CHECK: global_load_dwordx2 v[0:1], v[0:1], off
; CHECK-NEXT: s_waitcnt
; CHECK-NEXT: s_setpc_b64
define {<4 x bfloat>} @result(ptr addrspace(1) %p) {
  %v = load {<4 x bfloat>}, ptr addrspace(1) %p
  ret {<4 x bfloat>} %v
}

; CHECK-LABEL: argument:
; CHECK: global_load_dwordx2 v[0:1], v[0:1], off
; CHECK-NOT: v1
; CHECK: s_setpc_b64
define void @argument(ptr addrspace(1) %p) {
  %v = load <4 x bfloat>, ptr addrspace(1) %p
  tail call void @callee(<4 x bfloat> nofpclass(nan) %v)
  ret void
}

declare void @callee(<4 x bfloat> nofpclass(nan))
