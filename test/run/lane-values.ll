; Shapes in which a lane is easily given another path's value.

; DEFINE: %{run} = wavesel run %s --grid=4 'u32[4]' 'u32[]:10,11,12,13'
; RUN: %{run} --kernel=two_exits u32:1 | FileCheck %s -DOUT=7,0,0,0
; RUN: %{run} --kernel=two_exits u32:1 --mcpu=gfx900 | FileCheck %s -DOUT=7,0,0,0
; RUN: %{run} --kernel=else_value u32:1 | FileCheck %s -DOUT=11,10,11,11
; RUN: %{run} --kernel=waterfall_phi | FileCheck %s -DOUT=20,22,24,99
; RUN: %{run} --kernel=waterfall_phi --mcpu=gfx900 | FileCheck %s -DOUT=20,22,24,99
; RUN: %{run} --kernel=split_phi -O0 | FileCheck %s -DOUT=10,11,12,13
; CHECK: argument 0 = u32[4]:[[OUT]]{{$}}

target triple = "amdgcn-amd-amdhsa"

; Lane 0 leaves by the divergent exit, and the others a trip later by the uniform one.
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

; Only lane 1 skips the step of the pointer.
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

; The copy for the phi must wait until the waterfall loop has restored exec.
define amdgpu_kernel void @waterfall_phi(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %loads = icmp ult i32 %id, 3
  br i1 %loads, label %load, label %end
end:
  %one = phi i32 [ %word, %load ], [ 90, %entry ]
  %other = phi i32 [ %word, %load ], [ 9, %entry ]
  %value = add i32 %one, %other
  store i32 %value, ptr addrspace(1) %mine
  ret void
load:
  %base = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(
      ptr addrspace(1) %base, i16 0, i64 4, i32 u0x31027000)
  %word = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0,
                                                        i32 0)
  br label %end
}

; The legalizer splits the phi after the loop, and must join its parts with all lanes active.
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
