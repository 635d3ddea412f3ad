; Both edges of a branch lead to entries of one cycle.
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(i1 %cond) {
b0:
  br i1 %cond, label %b6, label %b3

b3:                                               ; preds = %b5, %b0
  %t76 = load i64, ptr addrspace(1) null, align 4
  %t81.not = icmp eq i64 %t76, 0
  br label %b5

b5:                                               ; preds = %b6, %b3
  %fuel.4 = phi i32 [ 1, %b3 ], [ 0, %b6 ]
  %t115 = icmp ult i32 %fuel.4, 1
  br i1 %t115, label %b3, label %b6

b6:                                               ; preds = %b5, %b0
  br label %b5
}
