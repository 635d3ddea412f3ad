; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx942
; Report: https://github.com/llvm/llvm-project/pull/174889 (notes the gap; no fix is known)
; Right: clear the low 8 bits of descriptor word 0, keep the other 120 bits, then one buffer_load.
;   The mask is 48 bits because that is the index width of addrspace(8) (PR 139419).
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps float @round_down(ptr addrspace(8) inreg %r, i32 %o) {
  %m = call ptr addrspace(8) @llvm.ptrmask.p8.i48(ptr addrspace(8) %r, i48 -256)
  %v = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %m, i32 %o, i32 0, i32 0)
  ret float %v
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 %s | FileCheck %s
; CHECK-LABEL: round_down:
; CHECK-NEXT: %bb.0
; CHECK-NEXT: s_and_b32 s0, s0, 0xffffff00
; CHECK-NEXT: buffer_load_dword v0, v0, s[0:3], 0 offen
