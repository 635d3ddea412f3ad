; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0
; Right result: a byte load from zext(q), as GlobalISel emits.
; 22.1.8 dag: FAILS: signal 11
; 22.1.8 gisel: v_mov_b32_e32 v3, v1 | v_mov_b32_e32 v1, 0 | global_load_ubyte v0, v[0:1], off
define amdgpu_cs void @f(ptr addrspace(6) %q, ptr addrspace(1) %out) {
  %v = load i8, ptr addrspace(6) %q, align 1
  store i8 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: v_mov_b32_e32 v1, 0
; CHECK: global_load_ubyte {{v[0-9]+}}, v[0:1], off{{$}}
