; The same read across lanes gives one value before a branch, and another in it.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=first --grid=3 u32[]:5,6,7 u32:0 => 5,6,6
; run: --kernel=first --grid=3 u32[]:5,6,7 u32:1 => 5,5,5
; run: --kernel=votes --grid=3 u32[]:5,6,7 u32:0 => 5,4,4
; run: --kernel=votes --grid=3 u32[]:5,6,7 u32:1 => 5,5,5
; workaround: equal-lanes
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @first(ptr addrspace(1) %out, i32 %early) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %own = load i32, ptr addrspace(1) %place
  %all = call i32 @llvm.amdgcn.readfirstlane(i32 %own)
  %later = icmp ne i32 %lane, 0
  br i1 %later, label %inner, label %end
inner:
  %some = call i32 @llvm.amdgcn.readfirstlane(i32 %own)
  %which = icmp ne i32 %early, 0
  %value = select i1 %which, i32 %all, i32 %some
  store i32 %value, ptr addrspace(1) %place
  br label %end
end:
  ret void
}

define amdgpu_kernel void @votes(ptr addrspace(1) %out, i32 %early) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %own = load i32, ptr addrspace(1) %place
  %odd = trunc i32 %own to i1
  %all = call i64 @llvm.amdgcn.ballot(i1 %odd)
  %later = icmp ne i32 %lane, 0
  br i1 %later, label %inner, label %end
inner:
  %some = call i64 @llvm.amdgcn.ballot(i1 %odd)
  %which = icmp ne i32 %early, 0
  %mask = select i1 %which, i64 %all, i64 %some
  %value = trunc i64 %mask to i32
  store i32 %value, ptr addrspace(1) %place
  br label %end
end:
  ret void
}
