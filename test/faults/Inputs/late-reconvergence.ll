; The legalizer splits the phi after the loop, and must join its parts with all lanes active.
; workaround: late-reconvergence
; llc: -mcpu=gfx1030 -O0
; run: --grid=4 u32[4] u32[]:10,11,12,13 => 10,11,12,13
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @split_phi(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr addrspace(1) %in, i32 %trip
  %short = load i16, ptr addrspace(1) %at
  %shorts = insertelement <6 x i16> zeroinitializer, i16 %short, i32 2
  %next = add i32 %trip, 1
  %more = icmp ult i32 %trip, %id
  br i1 %more, label %loop, label %end
end:
  %words = bitcast <6 x i16> %shorts to <3 x i32>
  %word = extractelement <3 x i32> %words, i32 1
  store i32 %word, ptr addrspace(1) %mine
  ret void
}
