; Each refusal names its guard and its remedy, and the remedy works: without the
; words between /* and */ the rule is refused, and with them it applies.

; RUN: sed 's,/\*[^*]*\*/,,g' %s > %t.plain.ll
; RUN: sed 's,/\*,,g; s,\*/,,g' %s > %t.cured.ll
; RUN: wavesel explain %t.plain.ll --mcpu=gfx900 | FileCheck %s --check-prefixes=BOTH,PLAIN
; RUN: wavesel explain %t.cured.ll --mcpu=gfx900 \
; RUN:   | FileCheck %s --check-prefixes=BOTH,CURED --implicit-check-not='refused {{[^b]}}'
; RUN: wavesel explain %t.cured.ll --mcpu=gfx900 --assume=in-bounds-buffers | FileCheck %s --check-prefix=ASSUMED

; llc's remarks say the same, and change no instruction.
; RUN: %llc -mcpu=gfx900 %t.plain.ll -o %t.quiet.s 2>&1 | count 0
; RUN: %llc -mcpu=gfx900 %t.plain.ll -o %t.s -pass-remarks=wavesel -pass-remarks-missed=wavesel \
; RUN:   -pass-remarks-output=%t.yaml 2>&1 | FileCheck %s --check-prefix=REMARK
; RUN: diff %t.quiet.s %t.s
; RUN: FileCheck %s --check-prefix=YAML --implicit-check-not=Access: < %t.yaml

target triple = "amdgcn-amd-amdpal"

; BOTH-LABEL: wrapping:
; PLAIN:      refused sbuffer_fold_add, which needs (NoUnsignedWrap $sum, $x, $d)
; PLAIN-NEXT:   the add may wrap: mark it nuw
; CURED:      offset:0x10 ; sbuffer_piece_dword, sbuffer_fold_add, sbuffer_sgpr_imm
; REMARK:      sized by sbuffer_piece_dword
; REMARK-NEXT: selected by sbuffer_sgpr_imm
; REMARK-NEXT: refused sbuffer_fold_add, which needs (NoUnsignedWrap $sum, $x, $d): the add may wrap: mark it nuw
; YAML:      --- !Missed
; YAML-NEXT: Pass: wavesel
; YAML-NEXT: Name: Refused
; YAML-NEXT: Function: wrapping
; YAML:      - Rule: sbuffer_fold_add
; YAML:      - Remedy: 'the add may wrap: mark it nuw'
define amdgpu_ps float @wrapping(<4 x i32> inreg %rsrc, i32 inreg %i) {
  %at = add /*nuw*/ i32 %i, 16
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 %at, i32 0)
  ret float %v
}

; BOTH-LABEL: overlapping:
; PLAIN:      refused sbuffer_fold_add, which needs (Disjoint
; PLAIN-NEXT:   mark the or disjoint
; PLAIN-NOT:  refused
; CURED:      sbuffer_fold_add
define amdgpu_ps float @overlapping(<4 x i32> inreg %rsrc, i32 inreg %i) {
  %at = or /*disjoint*/ i32 %i, 16
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 %at, i32 0)
  ret float %v
}

; BOTH-LABEL: written:
; PLAIN:      refused scalar_piece_dword, which needs (ScalarReadable)
; PLAIN-NEXT:   mark it !invariant.load
; CURED:      s_load_dword {{.*}} ; scalar_piece_dword
define amdgpu_ps float @written(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %q) {
  store float 0.0, ptr addrspace(1) %q
  %v = load float, ptr addrspace(1) %p /*, !invariant.load !{}*/
  ret float %v
}

; BOTH-LABEL: unaligned:
; PLAIN:      refused vector_piece_dword, which needs (VectorAligned 4)
; PLAIN-NEXT:   raise its align
; CURED:      global_store_dword {{.*}} ; vector_piece_dword
define amdgpu_ps void @unaligned(ptr addrspace(1) inreg %p, i32 %v) {
  store i32 %v, ptr addrspace(1) %p, align 1/*6*/
  ret void
}

; BOTH-LABEL: wide:
; PLAIN:      refused fold_small_index, which needs (Fits32 $x)
; PLAIN-NEXT:   mask it or give it a range
; PLAIN-NOT:  refused
; CURED:      global_saddr
define amdgpu_ps float @wide(ptr addrspace(1) inreg %p, i64 %i) {
  %masked = and i64 %i, /*255 ;*/ -4
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %masked
  %v = load float, ptr addrspace(1) %q
  ret float %v
}

; BOTH-LABEL: far:
; PLAIN:      refused sload_imm, which needs (Fits $c, SLoadOffset)
; PLAIN-NEXT:   offset field of -1048576 to 1048575
; CURED:      sload_imm
define amdgpu_ps float @far(ptr addrspace(4) inreg %p) {
  %q = getelementptr i8, ptr addrspace(4) %p, i64 /*1048572 ;*/ 1048576
  %v = load float, ptr addrspace(4) %q
  ret float %v
}

; BOTH-LABEL: uniform_addend:
; BOTH:       refused buffer_uniform_addend, which needs (Assume InBoundsBuffers)
; BOTH-NEXT:    assume in-bounds-buffers
; PLAIN-NEXT: refused buffer_uniform_addend, which needs (NoUnsignedWrap
; ASSUMED-LABEL: uniform_addend:
; ASSUMED:       buffer_uniform_addend
; ASSUMED:       assuming in-bounds-buffers
define amdgpu_ps float @uniform_addend(<4 x i32> inreg %rsrc, i32 inreg %tile, i32 %lane) {
  %at = add /*nuw*/ i32 %lane, %tile
  %v = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %rsrc, i32 %at, i32 0, i32 0)
  ret float %v
}
