; What is loaded into VGPRs on each trip is summed and compared there.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; summed never: v_readfirstlane
; searched never: v_readfirstlane
; run: --kernel=summed u32[]:7,1,-1,2147483647,9 u32:4 => 2147483654,1,4294967295,2147483647,9
; run: --kernel=searched u32[]:7,1,0,5 => 3,1,0,5
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @summed(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %term = load volatile i32, ptr addrspace(1) %at
  %more = add i32 %sum, %term
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  store i32 %more, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @searched(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %entry.value = load volatile i32, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %found = icmp eq i32 %entry.value, 0
  br i1 %found, label %exit, label %loop
exit:
  store i32 %next, ptr addrspace(1) %p
  ret void
}
