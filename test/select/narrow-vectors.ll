; Bytes and halves are worked on where they lie in their dwords.
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,GFX10
; RUN: %select -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,GFX11
; RUN: wavesel check --mcpu=gfx1030 %s
; RUN: wavesel check --mcpu=gfx1100 %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: high_nibbles:
; CHECK: v_lshrrev_b32_e32 v0, 4, v0
; CHECK: v_and_b32_e32 v0, 0xf0f0f0f, v0
; CHECK-NEXT: s_setpc
define i32 @high_nibbles(i32 %a) {
  %bytes = bitcast i32 %a to <4 x i8>
  %high = lshr <4 x i8> %bytes, splat (i8 4)
  %v = bitcast <4 x i8> %high to i32
  ret i32 %v
}

; CHECK-LABEL: low_bytes:
; CHECK: v_perm_b32 v0, v1, v0, 0x6040200
; CHECK-NEXT: s_setpc
define i32 @low_bytes(<4 x i16> %a) {
  %bytes = trunc <4 x i16> %a to <4 x i8>
  %v = bitcast <4 x i8> %bytes to i32
  ret i32 %v
}

; CHECK-LABEL: difference:
; CHECK: v_pk_add_f16 v0, v0, v1 neg_lo:[0,1] neg_hi:[0,1]
; CHECK-NEXT: s_setpc
define <2 x half> @difference(<2 x half> %a, <2 x half> %b) {
  %v = fsub <2 x half> %a, %b
  ret <2 x half> %v
}

; CHECK-LABEL: high_half_to_float:
; GFX10: v_cvt_f32_f16_sdwa v0, v0 {{.*}} src0_sel:WORD_1
; GFX11: v_cvt_f32_f16_e32 v0, v0.h
; CHECK-NEXT: s_setpc
define float @high_half_to_float(<2 x half> %a) {
  %high = extractelement <2 x half> %a, i32 1
  %v = fpext half %high to float
  ret float %v
}

; CHECK-LABEL: bytes_to_halves:
; CHECK-NOT: v_cvt_f32
; CHECK-COUNT-2: v_cvt_f16_i16
; CHECK-NOT: v_cvt_f32
define <2 x half> @bytes_to_halves(i16 %a) {
  %bytes = bitcast i16 %a to <2 x i8>
  %v = sitofp <2 x i8> %bytes to <2 x half>
  ret <2 x half> %v
}

; CHECK-LABEL: scaled_high_half:
; CHECK: v_fma_mix_f32 v0, v0, v1, neg(0) op_sel:[1,0,0] op_sel_hi:[1,0,0]
; CHECK-NEXT: s_setpc
define float @scaled_high_half(<2 x half> %a, float %b) {
  %high = extractelement <2 x half> %a, i32 1
  %wide = fpext half %high to float
  %v = fmul float %wide, %b
  ret float %v
}

; CHECK-LABEL: narrowed_products:
; CHECK: v_fma_mixlo_f16 v0, v0, v2, neg(0)
; CHECK: v_fma_mixhi_f16 v0, v1, v3, neg(0)
; CHECK-NEXT: s_setpc
define <2 x half> @narrowed_products(<2 x float> %a, <2 x float> %b) {
  %products = fmul <2 x float> %a, %b
  %v = fptrunc <2 x float> %products to <2 x half>
  ret <2 x half> %v
}
