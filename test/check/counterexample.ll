; A counterexample names the place, both instructions, the inputs and both addresses.

; DEFINE: %{check} = wavesel check --mcpu=gfx1201 --selector=dag %s
; RUN: not %{check} | FileCheck %s
; CHECK:      counterexample.ll: wrong: @"odd" name: the address differs
; CHECK-NEXT:   at       shader.hlsl:12:5
; CHECK-NEXT:   block    entry
; CHECK-NEXT:   given    %p = 0x[[#%x,P:]]
; CHECK-NEXT:            U1.masks_base = 0x1
; CHECK:        source   %v = load i32, ptr addrspace(4) %q, align 4
; CHECK-NEXT:            address = 0x[[#%x,P + 1]]
; CHECK-NEXT:   machine  {{.*}} = S_LOAD_DWORD_IMM {{.*}}, 1, 0
; CHECK-NEXT:            address = 0x[[#%x,P - 3]]
; CHECK-NEXT: accesses: 1 proved, 1 wrong, 0 timeout, 0 unsupported
; CHECK-NEXT: files: 1 checked, 0 failed

; RUN: not %{check} --json | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON
; JSON: "accesses":{"assumed":0,"proved":1,"timeout":0,"unsupported":0,"wrong":1}
; JSON-SAME: "assumptions":["voffset-wraps","plain-descriptor"],"chip":"gfx1201"
; JSON-SAME: "function":"\"odd\" name","inputs":[{"name":"%p","value":"0x
; JSON-SAME: "location":"shader.hlsl:12:5"
; JSON-SAME: "verdict":"wrong"

; The chips that LLVM has always folded so for are proved, unless that assumption is withdrawn.
; RUN: wavesel check --mcpu=gfx900 --selector=dag %s
; RUN: not wavesel check --mcpu=gfx900 --selector=dag --assume=none %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @"\22odd\22 name"(ptr addrspace(4) inreg %p, ptr addrspace(1) %out) !dbg !3 {
entry:
  %q = getelementptr i8, ptr addrspace(4) %p, i64 1
  %v = load i32, ptr addrspace(4) %q, align 4, !dbg !4
  store i32 %v, ptr addrspace(1) %out, align 4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "shader.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", file: !1, type: !5, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 12, column: 5, scope: !3)
!5 = !DISubroutineType(types: !{})
