; check must see the phis and blocks that llc does. Without -global-isel, LLVM breaks up such a phi.

; RUN: %llc -mcpu=gfx1030 %s -stop-after=instruction-select -o %t.mir
; RUN: wavesel check %s --against=%t.mir | FileCheck %s
; CHECK: accesses: 5 proved, 0 wrong, 0 timeout, 0 unsupported

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @sum(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %count) {
entry:
  %last = load float, ptr addrspace(1) %out
  %any = icmp sgt i32 %count, 0
  br i1 %any, label %row, label %end
row:
  %j = phi i32 [ 0, %entry ], [ %j.next, %latch ]
  %start = phi <4 x float> [ zeroinitializer, %entry ], [ %new, %latch ]
  br label %loop
loop:
  %i = phi i32 [ %j, %row ], [ %next, %loop ]
  %old = phi <4 x float> [ %start, %row ], [ %new, %loop ]
  %at = getelementptr <4 x float>, ptr addrspace(1) %in, i32 %i
  %term = load <4 x float>, ptr addrspace(1) %at
  %new = call <4 x float> @llvm.fmuladd(<4 x float> %term, <4 x float> %term, <4 x float> %old)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %latch
latch:
  %j.next = add i32 %j, 1
  %rows = icmp slt i32 %j.next, %count
  br i1 %rows, label %row, label %end
end:
  %total = phi <4 x float> [ zeroinitializer, %entry ], [ %new, %latch ]
  %whole = insertelement <4 x float> %total, float %last, i64 3
  store <4 x float> %whole, ptr addrspace(1) %out
  ret void
}
