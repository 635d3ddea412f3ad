; The search prints records that the generator accepts, and none that only samples support.
; RUN: wavesel discover --mcpu=gfx900 %s | FileCheck %s
; RUN: wavesel discover --mcpu=gfx900 --json %s | FileCheck %s --check-prefix=JSON
; RUN: wavesel discover --mcpu=gfx900 %s > %t.records
; RUN: sed '1i include "Wavesel.td"' %t.records > %t.td
; RUN: wavesel-tblgen -I %root/td %t.td -o /dev/null
; RUN: wavesel discover --top=0 %s | FileCheck %s --check-prefix=NONE
; RUN: %inputs/status wavesel discover %t.missing.ll | FileCheck %s --check-prefix=MISSING
; MISSING: missing.ll
; MISSING: exit 2
; NONE: searched: 0, proved shorter: 0
target triple = "amdgcn-amd-amdhsa"

; CHECK: // times: 2, files: 1, saves: 1
; CHECK-NEXT: def found_1 : VectorForm<[
; CHECK-NEXT: Case<(G_OR<32>:$r (G_AND<32> s32:$a, 0x7fffff), 0x3f800000),
; CHECK-NEXT: (Machine<"V_BFI_B32_e64", 32>
; JSON: "saves": 1
; JSON: "times": 2
define <2 x i32> @mantissas(<2 x i32> %x) {
  %low = and <2 x i32> %x, splat (i32 8388607)
  %r = or <2 x i32> %low, splat (i32 1065353216)
  ret <2 x i32> %r
}

; It differs from its first operand for one value in 2^32, which no sample finds.
; CHECK-NOT: def
; CHECK: proved shorter: 1{{$}}
define i32 @nearly(i32 %x) {
  %flipped = xor i32 %x, 305419896
  %nonzero = call i32 @llvm.umax(i32 %flipped, i32 1)
  %r = xor i32 %nonzero, 305419896
  ret i32 %r
}
