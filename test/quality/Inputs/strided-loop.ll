; A counter times a stride is a sum.
; tuning: strided-loops
; llc: -mcpu=gfx942
; column never: \.LBB0_1:[\s\S]*(_mul_|s_lshl)[\s\S]*s_cbranch
; run: u32[]:1,2,3,4,5,6,7 u32:3 u32:3 => 12,2,3,4,5,6,7
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @column(ptr addrspace(1) %p, i32 %n, i32 %stride) {
entry:
  %id = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %row = mul i32 %i, %stride
  %index = add i32 %row, %id
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %index
  %v = load i32, ptr addrspace(1) %at
  %more = add i32 %sum, %v
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr addrspace(1) %p
  ret void
}
