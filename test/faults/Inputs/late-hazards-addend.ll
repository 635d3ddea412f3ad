; The product still reads its addend when the next instruction may begin.
; llc: -mcpu=gfx1250
; k must: v_wmma.*\s+;.*(\s+v_nop){4}
; workaround: late-hazards
target triple = "amdgcn-amd-amdhsa"
define { i32, <8 x bfloat> } @k(<8 x float> %c, <16 x bfloat> %a) {
  %d = call <8 x bfloat> @llvm.amdgcn.wmma.bf16f32.16x16x32.bf16(i1 false, <16 x bfloat> %a, i1 false, <16 x bfloat> %a, i16 0, <8 x float> %c, i1 false, i1 false)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %first = insertvalue { i32, <8 x bfloat> } poison, i32 7, 0
  %both = insertvalue { i32, <8 x bfloat> } %first, <8 x bfloat> %d, 1
  ret { i32, <8 x bfloat> } %both
}
