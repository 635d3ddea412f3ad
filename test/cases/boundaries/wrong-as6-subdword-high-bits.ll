; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0
; Right result: p=0 must read 0x123400002000; the high half is lost.
; 22.1.8 dag: s_mov_b64 s[0:1], 0x2000 | global_load_ushort v0, v0, s[0:1]
; 22.1.8 gisel: v_add_u32_e32 v3, 0x2000, v0 | v_mov_b32_e32 v4, 0x1234 | global_load_ushort v0, v[3:4], off
define amdgpu_cs void @f(ptr addrspace(6) %p, ptr addrspace(1) %out) "amdgpu-32bit-address-high-bits"="0x1234" {
  %q = getelementptr i8, ptr addrspace(6) %p, i32 8192
  %v = load i16, ptr addrspace(6) %q, align 2
  store i16 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK-DAG: v_add_u32_e32 v[[#LOW:]], 0x2000, v0
; CHECK-DAG: v_mov_b32_e32 v[[#LOW+1]], 0x1234
; CHECK: global_load_ushort {{v[0-9]+}}, v[[[#LOW]]:[[#LOW+1]]], off{{$}}
