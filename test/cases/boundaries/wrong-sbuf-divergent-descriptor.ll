; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -verify-machineinstrs
; Shows with: -global-isel=0
; Right result: each lane reads through its own descriptor (a waterfall loop, as GlobalISel emits); here the first lane's serves all. The intrinsic's comment does say the descriptor is an SGPR.
; 22.1.8 dag: v_readfirstlane_b32 s1, v1 | v_readfirstlane_b32 s2, v2 | v_readfirstlane_b32 s3, v3 | s_buffer_load_dword s0, s[0:3], 0x0
; 22.1.8 gisel: v_cmp_eq_u64_e64 s[0:1], s[6:7], v[2:3] | s_and_b64 s[0:1], vcc, s[0:1] | s_and_saveexec_b64 s[0:1], s[0:1] | buffer_load_dword v1, off, s[4:7], 0 (in a loop)
define amdgpu_cs void @f(<4 x i32> %r, ptr addrspace(1) %out) {
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 0, i32 0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: v_readfirstlane_b32
; CHECK: s_and_saveexec_b64
; CHECK: buffer_load_dword {{v[0-9]+}}, off, {{s\[[0-9:]+\]}}, 0{{$}}
; CHECK: s_xor_b64 exec, exec
; CHECK: s_cbranch_execnz [[LOOP]]
