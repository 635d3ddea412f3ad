; RUN: wavesel explain %s --diff=gisel | FileCheck %s --check-prefix=GISEL
; GISEL:      f: ; wavesel f: ; gisel
; GISEL-NEXT: {{^ +}}> 0000 s_or_b32
; GISEL-NEXT: 0000 s_buffer_load_dword {{.*}}offset:0x10 | 0004 s_buffer_load_dword {{.*}}offset:0x0
; GISEL-NEXT:   ; sbuffer_piece_dword, sbuffer_fold_add, sbuffer_sgpr_imm
; GISEL:      0008 s_waitcnt lgkmcnt(0) 000c s_waitcnt lgkmcnt(0)
; GISEL:      ; 3 instructions, 16 bytes ; 4 instructions, 20 bytes

; RUN: wavesel explain %s --diff=dag --disable-rule=sbuffer_fold_add | FileCheck %s --check-prefix=DAG
; DAG:      f: ; wavesel f: ; dag
; DAG-NEXT: 0000 s_or_b32 s4, s4, 16 <{{$}}
; DAG-NEXT: offset:0x0 | {{.*}}offset:0x10
; DAG-NEXT:   ; sbuffer_piece_dword, sbuffer_sgpr_imm

; RUN: wavesel explain %s -O0 --mattr=+wavefrontsize64 --diff=dag --json | FileCheck %s --check-prefix=JSON
; JSON: "dag": [
; JSON: "functions": [
; JSON: "rules": [
; JSON-NEXT: "sbuffer_piece_dword",

; A byte order mark and CRLF line ends change nothing.
; RUN: wavesel explain - < %s > %t.clean
; RUN: sed '1s/^/\xef\xbb\xbf/; s/$/\r/' %s | wavesel explain - | diff %t.clean -

; RUN: %llc -mcpu=gfx1030 -stop-before=regbankselect %s -o %t.generic.mir
; RUN: wavesel explain %t.generic.mir | FileCheck %s --check-prefix=MIR
; MIR: offset:0x10 ; sbuffer_piece_dword, sbuffer_fold_add, sbuffer_sgpr_imm

; RUN: %llc -mcpu=gfx1030 -stop-after=instruction-select %s -o %t.selected.mir
; DEFINE: %{try} = sh -c 'wavesel explain "$@"; echo "exit $?"' sh
; RUN: %{try} %t.missing > %t 2>&1
; RUN: %{try} %s --mcpu=gfx5 >> %t 2>&1
; RUN: %{try} %s --assume=luck >> %t 2>&1
; RUN: %{try} %s --disable-rule=nothing >> %t 2>&1
; RUN: %{try} %s -O4 >> %t 2>&1
; RUN: %{try} %t.selected.mir >> %t 2>&1
; RUN: %{try} %t.generic.mir --diff=dag >> %t 2>&1
; RUN: FileCheck %s --check-prefix=BAD --match-full-lines < %t
; BAD:      wavesel: error: {{.*}}.missing: No such file or directory
; BAD-NEXT: exit 2
; BAD-NEXT: wavesel: error: {{.*}}unknown chip 'gfx5'{{.*}}
; BAD-NEXT: exit 2
; BAD-NEXT: wavesel: error: unknown assumption 'luck'{{.*}}
; BAD-NEXT: exit 2
; BAD-NEXT: wavesel: error: {{.*}}unknown rule 'nothing'{{.*}}
; BAD-NEXT: exit 2
; BAD-NEXT: wavesel: error: -O takes 0, 1, 2 or 3
; BAD-NEXT: exit 2
; BAD-NEXT: wavesel: error: {{.*}}: its instructions are selected already
; BAD-NEXT: exit 2
; BAD-NEXT: wavesel: error: {{.*}}: SelectionDAG cannot read machine IR
; BAD-NEXT: exit 2

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @f(<4 x i32> inreg %rsrc, i32 inreg %i) {
  %at = or disjoint i32 %i, 16
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 %at, i32 0)
  ret float %v
}
