; A ballot of a bit has only the lanes that are still in the loop.
; llc: -mcpu=gfx900 -O1
; llc: -mcpu=gfx1100 -O1
; run: --grid=6 u32[6] => 48,32,48,32,48,32
; workaround: moved-class
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
start:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %trips = and i32 %lane, 1
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %bit = and i32 %lane, 4
  %set = icmp ne i32 %bit, 0
  %lanes = call i64 @llvm.amdgcn.ballot(i1 %set)
  %low = trunc i64 %lanes to i32
  store volatile i32 %low, ptr addrspace(1) %own
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %trips
  br i1 %more, label %loop, label %end
end:
  ret void
}
