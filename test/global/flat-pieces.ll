; A flat pointer may lead to scratch or to LDS, which accept less than global memory does.
; RUN: %select -mcpu=fiji %s | FileCheck %s --check-prefixes=CHECK,SCRATCH
; RUN: %select -mcpu=gfx1010 %s | FileCheck %s --check-prefixes=CHECK,LDS,UNALIGNED
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,WHOLE,UNALIGNED

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: wide:
; SCRATCH-COUNT-4: flat_load_dword v
; LDS-COUNT-2: flat_load_dwordx2
; WHOLE: flat_load_dwordx4
define <4 x i32> @wide(ptr %p) {
  %v = load <4 x i32>, ptr %p, align 8
  ret <4 x i32> %v
}

; CHECK-LABEL: kernel:
; SCRATCH-COUNT-2: flat_load_dword v
define amdgpu_kernel void @kernel() {
  %p = load ptr, ptr addrspace(3) null
  %v = load i64, ptr %p
  store i64 %v, ptr addrspace(3) null
  ret void
}

; CHECK-LABEL: kernel_without_scratch:
; CHECK: flat_load_dwordx2
define amdgpu_kernel void @kernel_without_scratch() "amdgpu-no-flat-scratch-init" {
  %p = load ptr, ptr addrspace(3) null
  %v = load i64, ptr %p
  store i64 %v, ptr addrspace(3) null
  ret void
}

; The caller may have scratch.
; CHECK-LABEL: callee:
; SCRATCH-COUNT-2: flat_load_dword v
define i64 @callee(ptr %p) "amdgpu-no-flat-scratch-init" {
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: unaligned:
; SCRATCH-COUNT-2: flat_load_ushort
; UNALIGNED: flat_load_dword v
define i32 @unaligned(ptr %p) {
  %v = load i32, ptr %p, align 2
  ret i32 %v
}

; CHECK-LABEL: global:
; CHECK: {{flat|global}}_load_dwordx4
define <4 x i32> @global(ptr addrspace(1) %p) {
  %v = load <4 x i32>, ptr addrspace(1) %p, align 1
  ret <4 x i32> %v
}
