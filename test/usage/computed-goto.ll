; LLVM crashes on this jump, or drops it.
; RUN: not %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=error
; CHECK: error: {{.*}}in function loop {{.*}}no computed goto

@labels = addrspace(1) constant [2 x ptr] [ptr blockaddress(@loop, %again), ptr blockaddress(@loop, %end)]

define void @loop(ptr addrspace(1) %code) {
  br label %again
again:
  %op = load volatile i32, ptr addrspace(1) %code
  %at = getelementptr ptr, ptr addrspace(1) @labels, i32 %op
  %to = load ptr, ptr addrspace(1) %at
  indirectbr ptr %to, [label %again, label %end]
end:
  ret void
}
