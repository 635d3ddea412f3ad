; Only lane 1 skips the step of the pointer.
; workaround: hoisted-phi-input
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=4 u32[4] u32[]:10,11,12,13 u32:1 => 11,10,11,11
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @else_value(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %skip) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  switch i32 %id, label %step [ i32 0, label %even
                                i32 1, label %odd
                                i32 2, label %even ]
even:
  store volatile i32 1, ptr addrspace(1) %mine
  br label %step
odd:
  %skips = icmp ne i32 %skip, 0
  br i1 %skips, label %end, label %stay
stay:
  store volatile i32 2, ptr addrspace(1) %mine
  br label %step
step:
  store volatile i32 3, ptr addrspace(1) %mine
  %stepped = getelementptr i8, ptr addrspace(1) %in, i64 4
  br label %end
end:
  %from = phi ptr addrspace(1) [ %stepped, %step ], [ %in, %odd ]
  %value = load i32, ptr addrspace(1) %from
  store i32 %value, ptr addrspace(1) %mine
  ret void
}
