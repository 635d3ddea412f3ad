; A load is scalar only if it is uniform, aligned and plain, and nothing can have written there.
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: unwritten:
; CHECK: s_load_dword {{.*}}, 0x40
define amdgpu_kernel void @unwritten(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 64
  %v = load i32, ptr addrspace(1) %q
  store i32 %v, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: written:
; CHECK: global_load_dword {{.*}} offset:64
define amdgpu_kernel void @written(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  store i32 1, ptr addrspace(1) %other
  %q = getelementptr i8, ptr addrspace(1) %p, i64 64
  %v = load i32, ptr addrspace(1) %q
  store i32 %v, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: invariant:
; CHECK: s_load_dword s{{[0-9]+}}, s[16:17], 0x0
define i32 @invariant(ptr addrspace(1) inreg %p) {
  %v = load i32, ptr addrspace(1) %p, !invariant.load !{}
  ret i32 %v
}

; CHECK-LABEL: caller_may_have_written:
; CHECK: global_load_dword
define i32 @caller_may_have_written(ptr addrspace(1) inreg %p) {
  %v = load i32, ptr addrspace(1) %p
  ret i32 %v
}

; CHECK-LABEL: divergent:
; CHECK: global_load_dword v0, v[0:1], off
define i32 @divergent(ptr addrspace(4) %p) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

; CHECK-LABEL: unaligned:
; CHECK: global_load_dword
define i32 @unaligned(ptr addrspace(4) inreg %p) {
  %v = load i32, ptr addrspace(4) %p, align 2
  ret i32 %v
}

; CHECK-LABEL: is_volatile:
; CHECK: global_load_dword {{.*}} glc dlc
define i32 @is_volatile(ptr addrspace(1) inreg %p) {
  %v = load volatile i32, ptr addrspace(1) %p, !invariant.load !{}
  ret i32 %v
}

; CHECK-LABEL: is_atomic:
; CHECK: global_load_dword {{.*}} glc dlc
define amdgpu_kernel void @is_atomic(ptr addrspace(1) %p) {
  %v = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  %next = add i32 %v, 1
  store i32 %next, ptr addrspace(1) %p
  ret void
}
