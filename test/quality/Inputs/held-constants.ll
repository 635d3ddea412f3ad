; The sums of a loop that may run no trip are cleared once.
; tuning: short-moves
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=sums --grid=1 i32[4] i32[]:1,2,3,4,10,20,30,40 i32:2 => 11,22,33,44
; run: --kernel=sums --grid=1 i32[]:1,1,1,1 i32[]:1,2,3,4 i32:0 => 0,0,0,0
; sums never: (?s)(v_mov_b32_e32 v\d+, [0v].*){6}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sums(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %trips) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %any = icmp sgt i32 %trips, 0
  br i1 %any, label %loop, label %end
loop:
  %trip = phi i32 [0, %entry], [%next, %loop]
  %sum = phi <4 x i32> [zeroinitializer, %entry], [%more, %loop]
  %index = add i32 %trip, %id
  %p = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %index
  %x = load <4 x i32>, ptr addrspace(1) %p
  %more = add <4 x i32> %sum, %x
  %next = add i32 %trip, 1
  %again = icmp slt i32 %next, %trips
  br i1 %again, label %loop, label %end
end:
  %r = phi <4 x i32> [zeroinitializer, %entry], [%more, %loop]
  %at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %r, ptr addrspace(1) %at
  ret void
}
