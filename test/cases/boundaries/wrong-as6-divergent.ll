; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0
; Right result: a vector load per lane, as GlobalISel emits; here the first lane's pointer serves all.
; 22.1.8 dag: v_readfirstlane_b32 s0, v0 | s_mov_b32 s1, 0 | s_load_dword s0, s[0:1], 0x0
; 22.1.8 gisel: v_mov_b32_e32 v3, v1 | v_mov_b32_e32 v1, 0 | global_load_dword v0, v[0:1], off
define amdgpu_cs void @f(ptr addrspace(6) %q, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(6) %q, align 4
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK-NOT: v_readfirstlane
; CHECK: global_load_dword {{v[0-9]+}}, v[0:1], off{{$}}
