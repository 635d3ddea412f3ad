; The three register allocators share one matrix, and decide as they do with one each.
; RUN: %llc -mcpu=gfx900 %s -stop-before=greedy -o %t.mir
; RUN: llc -mcpu=gfx900 %t.mir -start-before=greedy -o %t.stock.s
; RUN: %llc -mcpu=gfx900 %t.mir -start-before=greedy -o %t.s
; RUN: diff %t.stock.s %t.s
; RUN: FileCheck %s < %t.s

; No matrix is computed that LLVM would not compute.
; RUN: %llc -mcpu=gfx900 %s -debug-pass=Structure -filetype=null 2>&1 \
; RUN:   | grep -c 'Live Register Matrix' | grep -x 3

target triple = "amdgcn-amd-amdhsa"

; Spilling an SGPR gives the whole-wave allocator work.
; CHECK-LABEL: spills:
; CHECK: v_writelane_b32
; CHECK: v_readlane_b32
define amdgpu_kernel void @spills(ptr addrspace(1) %p) "amdgpu-num-sgpr"="24" {
  %a = call <8 x i32> asm sideeffect "; def $0", "=s"()
  %b = call <8 x i32> asm sideeffect "; def $0", "=s"()
  %c = call <8 x i32> asm sideeffect "; def $0", "=s"()
  call void asm sideeffect "; use $0", "s"(<8 x i32> %a)
  call void asm sideeffect "; use $0", "s"(<8 x i32> %b)
  store <8 x i32> %c, ptr addrspace(1) %p
  ret void
}

; The passes do not run on this function, but they are released after it.
define available_externally i32 @skipped() {
  ret i32 0
}

; CHECK-LABEL: whole_wave:
; CHECK: s_or_saveexec_b64
define i32 @whole_wave(ptr addrspace(1) %p, i32 %x) {
  %v = load i32, ptr addrspace(1) %p
  %square = mul i32 %v, %v
  %all = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %square)
  %sum = add i32 %all, %x
  ret i32 %sum
}
