; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: s_load_dword ..., 0x10, as SelectionDAG emits.
; 22.1.8 dag: s_mov_b32 s1, 0 | s_load_dword s0, s[0:1], 0x10
; 22.1.8 gisel: s_add_u32 s0, s0, 16 | s_mov_b32 s1, 0 | s_load_dword s0, s[0:1], 0x0
define amdgpu_cs void @f(ptr addrspace(6) inreg %p, ptr addrspace(1) %out) {
  %q = getelementptr nuw i8, ptr addrspace(6) %p, i32 16
  %v = load i32, ptr addrspace(6) %q, align 4
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK-NOT: s_add
; CHECK: s_load_dword s0, s[0:1], 0x10
