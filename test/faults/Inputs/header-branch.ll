; Each lane tests the uniform exit only from its own trip on, and so leaves with its own count.
; workaround: header-branch
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=4 u32[5] u32:0 => 0,1,2,3,6
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %least) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head
head:
  %trip = phi i32 [ 0, %entry ], [ %next, %latch ]
  %ready = icmp uge i32 %trip, %id
  br i1 %ready, label %test, label %latch
test:
  %seen = load volatile i32, ptr addrspace(1) %out
  %enough = icmp uge i32 %trip, %least
  br i1 %enough, label %end, label %latch
latch:
  %next = add i32 %trip, 1
  br label %head
end:
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %trip, ptr addrspace(1) %mine
  %total = getelementptr i32, ptr addrspace(1) %out, i32 4
  %old = atomicrmw add ptr addrspace(1) %total, i32 %trip syncscope("agent") monotonic
  ret void
}
