; An inactive lane has its own value, and lanes leave a loop with different ballots.
; llc: -mcpu=gfx900
; run: --kernel=inactive --grid=2 i32[1] i32:9 => 4
; run: --kernel=after_loop --grid=2 i32[2] => 1,1
; workaround: uniform-lanes
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @inactive(ptr addrspace(1) %out, i32 %u) {
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %u, i32 4)
  %fifth = call i32 @llvm.amdgcn.readlane(i32 %all, i32 5)
  %r = call i32 @llvm.amdgcn.strict.wwm(i32 %fifth)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @after_loop(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %trip = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %trip, 1
  %odd = trunc i32 %trip to i1
  %lanes = call i64 @llvm.amdgcn.ballot(i1 %odd)
  %even = icmp eq i64 %lanes, 0
  %again = icmp ult i32 %trip, %id
  br i1 %again, label %loop, label %done
done:
  %some = call i64 @llvm.amdgcn.ballot(i1 %even)
  %any = icmp ne i64 %some, 0
  %r = zext i1 %any to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
