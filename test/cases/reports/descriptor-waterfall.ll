; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx942
; Reports: https://github.com/llvm/llvm-project/issues/166665 (open), https://github.com/llvm/llvm-project/pull/192480 (merged)
; Right: @uniform: the descriptor is uniform but passes through a VALU-only conversion. It needs
;   v_readfirstlane and one buffer_load, and must NOT have a loop.
;   @divergent: each lane must read through its own descriptor, so it needs a waterfall loop (as PR 192480
;   does). A bare readfirstlane gives lane 1 the data of lane 0. That is a miscompile only if the
;   intrinsic allows a divergent descriptor, which no document found says.
define amdgpu_ps float @uniform(<4 x i32> inreg %d, float inreg %rows, i32 %o) {
  %n = fptoui float %rows to i32
  %r = insertelement <4 x i32> %d, i32 %n, i32 2
  %v = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %r, i32 %o, i32 0, i32 0)
  ret float %v
}
define amdgpu_ps float @divergent(<4 x i32> %r, i32 inreg %o) {
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %r, i32 %o, i32 0)
  ret float %v
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 %s | FileCheck %s
; CHECK-LABEL: uniform:
; CHECK: v_readfirstlane_b32 s2,
; CHECK-NOT: saveexec
; CHECK: buffer_load_dword v0, v0, s[0:3], 0 offen
; CHECK-NOT: s_cbranch
; CHECK-LABEL: divergent:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: v_readfirstlane_b32
; CHECK: s_and_saveexec_b64
; CHECK: buffer_load_dword
; CHECK: s_xor_b64 exec, exec
; CHECK: s_cbranch_execnz [[LOOP]]
