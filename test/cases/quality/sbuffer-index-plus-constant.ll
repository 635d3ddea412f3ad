; llc's own slsr pass drops nuw here, so neither selector folds 64 and 68 or merges the loads.
; Known bits alone show that the adds cannot wrap.
; Source: written for this set (the corpus has no buffer intrinsics).
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 7, GlobalISel 7, best 4 (assembles, never run):
;   s_and_b32 s4, s4, 0xff
;   s_mul_i32 s4, s4, 12
;   s_buffer_load_dwordx2 s[0:1], s[0:3], s4 offset:64
;   v_add_f32 v0, s0, s1

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @two_fields(<4 x i32> inreg %rsrc, i32 inreg %index) {
  %small = and i32 %index, 255
  %record = mul nuw nsw i32 %small, 12
  %at.a = add nuw nsw i32 %record, 64
  %at.b = add nuw nsw i32 %record, 68
  %a = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 %at.a, i32 0)
  %b = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 %at.b, i32 0)
  %r = fadd float %a, %b
  ret float %r
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
