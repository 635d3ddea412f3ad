; Nothing is pending on the way into the loop, but its store is on the way back.
; workaround: loop-fence
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1201
; pass_on must: Loop Header.*\n(.*\n)*?.*(lgkmcnt\(0\)|dscnt 0x0)(.*\n)*?\ts_barrier
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @pass_on(ptr addrspace(3) %cells, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) %cells, i32 %id
  %beside = getelementptr i32, ptr addrspace(3) %own, i32 64
  %none = icmp eq i32 %count, 0
  br i1 %none, label %done, label %loop
loop:
  %left = phi i32 [%count, %entry], [%next, %loop]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %value = load i32, ptr addrspace(3) %beside
  store i32 %value, ptr addrspace(3) %own
  %next = sub i32 %left, 1
  %ends = icmp eq i32 %next, 0
  br i1 %ends, label %done, label %loop
done:
  ret void
}
