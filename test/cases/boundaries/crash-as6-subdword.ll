; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0
; Right result: a byte load from zext(q), as GlobalISel emits.
; 22.1.8 dag: FAILS: error: <unknown>:0:0: in function f void (ptr addrspace(6), ptr addrspace(1)): illegal VGPR to SGPR copy
; 22.1.8 gisel: s_mov_b32 s1, 0 | v_mov_b32_e32 v2, 0 | global_load_ubyte v2, v2, s[0:1]
define amdgpu_cs void @f(ptr addrspace(6) inreg %q, ptr addrspace(1) %out) {
  %v = load i8, ptr addrspace(6) %q, align 1
  store i8 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK-DAG: s_mov_b32 s1, 0
; CHECK-DAG: v_mov_b32_e32 [[ZERO:v[0-9]+]], 0
; CHECK: global_load_ubyte {{v[0-9]+}}, [[ZERO]], s[0:1]{{$}}
