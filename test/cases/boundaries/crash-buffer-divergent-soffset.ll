; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0
; Right result: a waterfall loop around the load, as GlobalISel emits.
; 22.1.8 dag: FAILS: Bad machine code: Illegal virtual register for instruction 
; 22.1.8 gisel: v_readfirstlane_b32 s8, v1 | v_cmp_eq_u32_e32 vcc, s8, v1 | s_and_saveexec_b64 s[6:7], vcc | buffer_load_dword v4, v0, s[0:3], s8 offen (in a loop)
define amdgpu_cs void @f(ptr addrspace(8) inreg %r, i32 %o, i32 %s, ptr addrspace(1) %out) {
  %v = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %r, i32 %o, i32 %s, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: v_readfirstlane_b32
; CHECK: s_and_saveexec_b64
; CHECK: buffer_load_dword {{v[0-9]+}}, v0, s[0:3], {{s[0-9]+}} offen{{$}}
; CHECK: s_xor_b64 exec, exec
; CHECK: s_cbranch_execnz [[LOOP]]
