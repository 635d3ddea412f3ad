; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: global_load_dword v, v, s[0:1]. SelectionDAG does this only when the i16 is a trunc of an i32.
; 22.1.8 dag: v_mov_b32_e32 v4, s1 | v_add_co_u32_e32 v3, vcc, s0, v0 | v_addc_co_u32_e32 v4, vcc, 0, v4, vcc | global_load_dword v0, v[3:4], off
; 22.1.8 gisel: v_mov_b32_e32 v3, s0 | v_add_co_u32_sdwa v3, vcc, v3, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:WORD_0 | v_addc_co_u32_e32 v4, vcc, 0, v4, vcc | global_load_dword v0, v[3:4], off
define amdgpu_cs void @f(ptr addrspace(1) inreg %p, i16 %x, ptr addrspace(1) %out) {
  %z = zext i16 %x to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %z
  %v = load i32, ptr addrspace(1) %q, align 4
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: v_and_b32_e32 v0, 0xffff, v0
; CHECK: global_load_dword {{v[0-9]+}}, v0, s[0:1]{{$}}
