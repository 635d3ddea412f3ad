; A relocation constant comes from the command line. Globals are reached directly and by the GOT.

; RUN: wavesel run %s --define='table slot=8' 'u32[]:10,11,12,13' 'u32[1]' | FileCheck %s
; RUN: wavesel run %s --define='table slot=0x8' --mcpu=gfx900 'u32[]:10,11,12,13' 'u32[1]' \
; RUN:   | FileCheck %s
; CHECK: argument 1 = u32[1]:4213{{$}}

; RUN: not wavesel run %s 'u32[4]' 'u32[1]' 2>&1 | FileCheck %s --check-prefix=UNDEFINED
; UNDEFINED: symbol 'table slot' is undefined; give it a value with --define

target triple = "amdgcn-amd-amdhsa"

@near = internal addrspace(4) constant [2 x i32] [i32 100, i32 200]
@far = addrspace(1) global i32 4000

define amdgpu_kernel void @slot(ptr addrspace(4) %table, ptr addrspace(1) %out) {
  %offset = call i32 @llvm.amdgcn.reloc.constant(metadata !0)
  %wide = zext i32 %offset to i64
  %entry = getelementptr i8, ptr addrspace(4) %table, i64 %wide
  %next = getelementptr i8, ptr addrspace(4) %entry, i64 4
  %a = load i32, ptr addrspace(4) %next
  %b = load volatile i32, ptr addrspace(4) getelementptr (i32, ptr addrspace(4) @near, i64 1)
  %c = load i32, ptr addrspace(1) @far
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  store i32 %abc, ptr addrspace(1) %out
  ret void
}

!0 = !{!"table slot"}
