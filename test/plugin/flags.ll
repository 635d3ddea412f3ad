; RUN: %llc -mcpu=gfx900 %s -o - -wavesel-stats=%t.json | FileCheck %s --check-prefix=FOLDED
; RUN: FileCheck %s --check-prefix=STATS < %t.json
; FOLDED: s_load_dword s0, s[0:1], s2 offset:0x10
; STATS-DAG: "selected": 1
; STATS-DAG: "delegated": 0
; STATS-DAG: "fold_index": 1
; STATS-DAG: "sload_sgpr_imm": 1

; Without a rule its fold is gone, and the arithmetic is done in full.
; RUN: %select -mcpu=gfx900 %s -wavesel-disable-rule=fold_index,fold_small_index \
; RUN:   | FileCheck %s --check-prefix=ADDED
; RUN: %select -mcpu=gfx900 %s -wavesel-disable-rule=sload_sgpr_imm \
; RUN:   | FileCheck %s --check-prefix=ADDED
; RUN: %select -mcpu=gfx900 %s -wavesel-assume=none | FileCheck %s --check-prefix=ADDED
; ADDED: s_add_u32 s0, s0, s2
; ADDED: s_addc_u32 s1, s1, 0
; ADDED: s_load_dword s0, s[0:1], 0x10

; RUN: %select -mcpu=gfx1100 %s -wavesel-assume=smem-masks-sum \
; RUN:   | FileCheck %s --check-prefix=ASSUMED
; ASSUMED: s_load_b32 s0, s[0:1], s2 offset:0x10

; An access that no remaining rule selects goes to LLVM, and is counted.
; RUN: %llc -mcpu=gfx900 %s -o - -wavesel-stats=%t.json \
; RUN:   -wavesel-disable-rule=sload_sgpr_imm,sload_imm,sload_far_imm \
; RUN:   | FileCheck %s --check-prefix=FOLDED
; RUN: FileCheck %s --check-prefix=DELEGATED < %t.json
; DELEGATED-DAG: "selected": 0
; DELEGATED-DAG: "delegated": 1

; Without -global-isel, or on another target, the plugin changes nothing.
; RUN: llc -mcpu=gfx900 %s -o %t.stock
; RUN: llc -load %plugin -mcpu=gfx900 %s -o - | diff %t.stock -
; RUN: echo 'define i32 @f(ptr %%p) { %%v = load i32, ptr %%p  ret i32 %%v }' > %t.ll
; RUN: llc -global-isel -mtriple=aarch64 %t.ll -o %t.stock
; RUN: llc -load %plugin -global-isel -mtriple=aarch64 %t.ll -o - | diff %t.stock -

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps i32 @f(ptr addrspace(4) inreg %p, i32 inreg %x) {
  %wide = zext i32 %x to i64
  %q = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %r = getelementptr i8, ptr addrspace(4) %q, i64 16
  %v = load i32, ptr addrspace(4) %r
  ret i32 %v
}
