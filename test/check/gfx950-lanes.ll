; Swaps of rows, scaled matrix products and scaled conversions.

; RUN: wavesel check --mcpu=gfx950 --stage=object %s
; RUN: %llc -mcpu=gfx950 -stop-after=instruction-select %s -o %t.mir
; RUN: sed s/PERMLANE32_SWAP_B32/PERMLANE16_SWAP_B32/ %t.mir > %t.rows.mir
; RUN: not wavesel check %s --against=%t.rows.mir | grep @swap
; RUN: sed '/MFMA_SCALE/s/, 4, 8,/, 8, 4,/' %t.mir > %t.bytes.mir
; RUN: not wavesel check %s --against=%t.bytes.mir | grep @products
; RUN: sed 's/F32_FP8_e64 4,/F32_FP8_e64 0,/' %t.mir > %t.half.mir
; RUN: not wavesel check %s --against=%t.half.mir | grep @widen

target triple = "amdgcn-amd-amdhsa"

define i32 @swap(i32 %x, i32 %y) {
  %both = call {i32, i32} @llvm.amdgcn.permlane32.swap(i32 %x, i32 %y, i1 false, i1 false)
  %first = extractvalue {i32, i32} %both, 0
  %second = extractvalue {i32, i32} %both, 1
  %gap = sub i32 %first, %second
  ret i32 %gap
}

define <4 x float> @products(<8 x i32> %a, <8 x i32> %b, <6 x i32> %narrow, <4 x float> %c, i32 %s, i32 %t) {
  %plain = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %a, <8 x i32> %b, <4 x float> %c, i32 0, i32 1, i32 0, i32 0, i32 0, i32 0)
  %scaled = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %a, <6 x i32> %narrow, <4 x float> %plain, i32 1, i32 2, i32 1, i32 %s, i32 2, i32 %t)
  ret <4 x float> %scaled
}

define <2 x float> @widen(i32 %bytes, float %scale) {
  %v = call <2 x float> @llvm.amdgcn.cvt.scalef32.pk.f32.fp8(i32 %bytes, float %scale, i1 true)
  ret <2 x float> %v
}
