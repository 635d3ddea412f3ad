target triple = "amdgcn-amd-amdhsa"

; Lanes leave the loop on different trips, and its sum is used after it.
define amdgpu_kernel void @walk(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %trips = load i32, ptr addrspace(1) %at
  %idle = icmp eq i32 %trips, 0
  br i1 %idle, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %sum = phi i32 [ %id, %entry ], [ %total, %join ]
  %from = getelementptr i32, ptr addrspace(1) %at, i32 %i
  %value = load i32, ptr addrspace(1) %from
  %large = icmp ugt i32 %value, 3
  br i1 %large, label %then, label %join
then:
  %far = getelementptr i32, ptr addrspace(1) %from, i32 9
  %more = load i32, ptr addrspace(1) %far
  br label %join
join:
  %term = phi i32 [ %more, %then ], [ %value, %loop ]
  %total = add i32 %sum, %term
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %trips
  br i1 %again, label %loop, label %exit
exit:
  %result = phi i32 [ 77, %entry ], [ %total, %join ]
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}

attributes #0 = { "amdgpu-no-implicitarg-ptr" "amdgpu-no-flat-scratch-init" }
