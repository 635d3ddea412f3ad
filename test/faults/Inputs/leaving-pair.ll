; A uniform value leaves a divergent loop as one element of a divergent vector.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=3 u32[6] u32:5 => 0,1,5,2,10,3
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %step) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  %second = getelementptr i32, ptr addrspace(1) %at, i32 1
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %uniform = mul i32 %trip, %step
  %divergent = add i32 %id, 1
  %first = insertelement <2 x i32> poison, i32 %uniform, i32 0
  %pair = insertelement <2 x i32> %first, i32 %divergent, i32 1
  store volatile <2 x i32> %pair, ptr addrspace(1) %at
  %next = add i32 %trip, 1
  %more = icmp ult i32 %trip, %id
  br i1 %more, label %loop, label %end
end:
  %whole = phi <2 x i32> [ %pair, %loop ]
  %kept = freeze <2 x i32> %whole
  %low = extractelement <2 x i32> %kept, i32 0
  %high = extractelement <2 x i32> %kept, i32 1
  store volatile i32 %low, ptr addrspace(1) %at
  store volatile i32 %high, ptr addrspace(1) %second
  ret void
}
