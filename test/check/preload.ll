; Preloaded arguments lie between the user SGPRs and the work-group's ID, whoever selects.
; RUN: wavesel check %s --mcpu=gfx942 | FileCheck %s
; RUN: wavesel check %s --mcpu=gfx942 --selector=dag | FileCheck %s
; CHECK: accesses: 3 proved, 0 wrong, 0 timeout, 0 unsupported

; The descriptor is SelectionDAG's.
; RUN: llc -mcpu=gfx942 %s -o - | grep 'amdhsa_\(user\|system\)' > %t.dag
; RUN: %llc -mcpu=gfx942 %s -o - | grep 'amdhsa_\(user\|system\)' | diff %t.dag -

; With a dword fewer, the hardware would put the ID where the code reads an argument.
; RUN: %llc -mcpu=gfx942 -stop-after=instruction-select %s -o - \
; RUN:   | sed 's/numKernargPreloadSGPRs: 4/numKernargPreloadSGPRs: 3/' > %t.mir
; RUN: not wavesel check %s --against=%t.mir | FileCheck %s --check-prefix=SHORT
; SHORT: {{wrong|unsupported}}: @k

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) inreg %out, i16 inreg %half, i8 inreg %byte,
                             i32 inreg %word, i32 %loaded) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %a = add i32 %group, %word
  %b = xor i32 %a, %loaded
  store volatile i32 %b, ptr addrspace(1) %out
  %c = zext i8 %byte to i16
  %d = sub i16 %half, %c
  store volatile i16 %d, ptr addrspace(1) %out
  ret void
}
