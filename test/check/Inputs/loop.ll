; ARGS: --grid=6 i32[]:3,0,5,1,2,4,-7,18,9,-20,31,6,13,-2,8,40 i32[8] i32[]:-5,0 i32:2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %out, ptr addrspace(1) %peak, i32 %step) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr inbounds i32, ptr addrspace(1) %data, i32 %id
  %trips = load i32, ptr addrspace(1) %own, align 4
  %any = icmp sgt i32 %trips, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %cursor = phi ptr addrspace(1) [ %own, %entry ], [ %onward, %loop ]
  %total = phi i32 [ 1, %entry ], [ %sum, %loop ]
  %onward = getelementptr inbounds i32, ptr addrspace(1) %cursor, i32 %step
  %item = load i32, ptr addrspace(1) %onward, align 4
  %weighted = mul i32 %item, %i
  %sum = add i32 %total, %weighted
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  %result = phi i32 [ 7, %entry ], [ %sum, %loop ]
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %at, align 4
  %odd = and i32 %count, 1
  %bin = getelementptr inbounds i32, ptr addrspace(1) %peak, i32 %odd
  %old = atomicrmw max ptr addrspace(1) %bin, i32 %result monotonic, align 4
  ret void
}
