; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100
; Reports: https://github.com/llvm/llvm-project/pull/215483 (merged, 2026-08 or later), https://github.com/llvm/llvm-project/pull/195800 (closed)
; Right: correct code or a proper "unsupported" diagnostic, never an internal selector error.
;   @wide_int can be one s_buffer_load_b128. gfx11 has no 16-bit scalar load, so a dword load
;   for @short is only right if it also handles an offset of 2 mod 4.
define amdgpu_ps i32 @three_shorts(<4 x i32> inreg %r, i32 inreg %o) {
  %v = call <3 x i16> @llvm.amdgcn.s.buffer.load.v3i16(<4 x i32> %r, i32 %o, i32 0)
  %e = extractelement <3 x i16> %v, i32 2
  %z = zext i16 %e to i32
  ret i32 %z
}
define amdgpu_ps i32 @short(<4 x i32> inreg %r, i32 inreg %o) {
  %v = call i16 @llvm.amdgcn.s.buffer.load.i16(<4 x i32> %r, i32 %o, i32 0)
  %z = zext i16 %v to i32
  ret i32 %z
}
define amdgpu_ps i32 @wide_int(<4 x i32> inreg %r, i32 inreg %o) {
  %v = call i128 @llvm.amdgcn.s.buffer.load.i128(<4 x i32> %r, i32 %o, i32 0)
  %e = lshr i128 %v, 80
  %z = trunc i128 %e to i32
  ret i32 %z
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s | FileCheck %s
; CHECK-LABEL: three_shorts:
; CHECK: buffer_load_u16 v0, v0, s[0:3], 0 offen offset:4
; CHECK-LABEL: {{^}}short:
; CHECK: buffer_load_u16 v0, v0, s[0:3], 0 offen{{$}}
; CHECK-LABEL: wide_int:
; CHECK: s_buffer_load_b128 s[0:3], s[0:3], s4 offset:0x0
