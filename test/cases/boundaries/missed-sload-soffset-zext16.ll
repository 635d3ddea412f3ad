; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: s_load_dword with an SGPR offset. SelectionDAG does this only when the i16 is a trunc of an i32.
; 22.1.8 dag: s_and_b32 s2, s2, 0xffff | s_add_u32 s0, s0, s2 | s_addc_u32 s1, s1, 0 | s_load_dword s0, s[0:1], 0x0
; 22.1.8 gisel: s_and_b64 s[2:3], s[2:3], 0xffff | s_add_u32 s0, s0, s2 | s_addc_u32 s1, s1, s3 | s_load_dword s0, s[0:1], 0x0
define amdgpu_cs void @f(ptr addrspace(4) inreg align 4 %p, i16 inreg %x, ptr addrspace(1) %out) {
  %z = zext i16 %x to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %z
  %v = load i32, ptr addrspace(4) %q, align 4
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: s_and_b32 s2, s2, 0xffff
; CHECK-NEXT: s_load_dword s0, s[0:1], s2 offset:0x0
