; A shuffle across a wave64 is refused where a permute reaches only half of it.

; RUN: not %llc -mcpu=gfx1100 -mattr=+wavefrontsize64 %s -o %t.s 2>&1 | FileCheck %s
; RUN: not %llc -mcpu=gfx1030 -mattr=+wavefrontsize64 %s -o %t.s 2>&1 | FileCheck %s
; CHECK: error: {{.*}}llvm.amdgcn.wave.shuffle.i32 {{.*}}: a permute reaches only half of a wave64 here

; RUN: %llc -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefix=WHOLE
; RUN: %llc -mcpu=gfx1201 -mattr=+wavefrontsize64 %s -o - | FileCheck %s --check-prefix=WHOLE
; WHOLE: ds_bpermute_b32

target triple = "amdgcn-amd-amdhsa"

define i32 @shuffle(i32 %value, i32 %lane) {
  %r = call i32 @llvm.amdgcn.wave.shuffle(i32 %value, i32 %lane)
  ret i32 %r
}
