; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx942
; Report: https://github.com/triton-lang/triton/pull/10690 (merged; a fault in Triton's own split, seen on
;   MI300X). No LLVM report of it is known; the file tries the same split in LLVM's s.buffer.load fallback.
; Rule: only voffset + imm wraps at 32 bits; soffset cannot bring a wrapped voffset back into range.
;   Source: that PR, https://github.com/ROCm/rocm-systems/pull/10928, https://github.com/llvm/llvm-project/pull/169230.
; Right: without nuw, no part of the sum may move to soffset.
; Witness (raw buffer, num_records = 4096): @register: %v = -16, %s = 32. @constant: %v = -4984.
;   IR reads byte offset 16 in both; the split form is out of range and returns 0.
define amdgpu_ps float @register(<4 x i32> inreg %r, i32 %v, i32 inreg %s) {
  %a = add i32 %v, %s
  %x = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %r, i32 %a, i32 0)
  ret float %x
}
define amdgpu_ps float @constant(<4 x i32> inreg %r, i32 %v) {
  %a = add i32 %v, 5000
  %x = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %r, i32 %a, i32 0)
  ret float %x
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 %s | FileCheck %s
; CHECK-LABEL: register:
; CHECK: v_add_u32_e32 v0, s4, v0
; CHECK: buffer_load_dword v0, v0, s[0:3], 0 offen{{$}}
; CHECK-LABEL: constant:
; CHECK: v_add_u32_e32 v0, 0x1000, v0
; CHECK: buffer_load_dword v0, v0, s[0:3], 0 offen offset:904
