; Lane 0 leaves by the divergent exit, and the others a trip later by the uniform one.
; workaround: loop-exit-uniformity
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=4 u32[4] u32[]:10,11,12,13 u32:1 => 7,0,0,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @two_exits(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %limit) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  br label %head
head:
  %trip = phi i32 [ 0, %entry ], [ %next, %latch ]
  %all = icmp eq i32 %trip, %limit
  br i1 %all, label %end, label %latch
latch:
  %seen = load volatile i32, ptr addrspace(1) %in
  %next = add i32 %trip, 1
  %more = icmp ult i32 %trip, %id
  br i1 %more, label %head, label %early
early:
  store i32 7, ptr addrspace(1) %mine
  br label %end
end:
  ret void
}
