; Nothing waits for a masked load before the lanes have joined again.
; RUN: %select -mcpu=gfx942 %s | FileCheck %s
; RUN: %select -mcpu=gfx1100 %s | FileCheck %s
; RUN: wavesel check --mcpu=gfx942 %s
; RUN: wavesel run %s --mcpu=gfx942 --kernel=index --grid=3 'i64[3]' 'i32[]:-2147483648,5,9' i32:2 \
; RUN:   | FileCheck %s --check-prefix=INDEX
; RUN: wavesel run %s --mcpu=gfx942 --kernel=short --grid=3 'f32[3]' 'u16[]:65535,5,9' i32:2 \
; RUN:   | FileCheck %s --check-prefix=SHORT

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: index:
; CHECK: global_load
; CHECK-NOT: s_waitcnt
; CHECK: s_or_b{{..}} exec
; INDEX: i64[3]:-2147483648,5,-1
define amdgpu_kernel void @index(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %count) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %lane, %count
  br i1 %inside, label %load, label %join
load:
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %lane
  %loaded = load i32, ptr addrspace(1) %from
  br label %join
join:
  %index = phi i32 [ %loaded, %load ], [ -1, %entry ]
  %wide = sext i32 %index to i64
  %to = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  store i64 %wide, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: short:
; CHECK: global_load
; CHECK-NOT: s_waitcnt
; CHECK: s_or_b{{..}} exec
; SHORT: f32[3]:65535,5,0
define amdgpu_kernel void @short(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %count) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %lane, %count
  br i1 %inside, label %load, label %join
load:
  %from = getelementptr i16, ptr addrspace(1) %in, i32 %lane
  %loaded = load i16, ptr addrspace(1) %from
  br label %join
join:
  %short = phi i16 [ %loaded, %load ], [ 0, %entry ]
  %float = uitofp i16 %short to float
  %to = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %float, ptr addrspace(1) %to
  ret void
}

; The phi of a loop keeps its width, so that check can follow it.
define void @chain(ptr addrspace(1) %links, ptr addrspace(1) %first) {
entry:
  %start = load i32, ptr addrspace(1) %first
  %wide.start = sext i32 %start to i64
  br label %loop
loop:
  %at = phi i64 [ %wide.start, %entry ], [ %wide.next, %loop ]
  %link = getelementptr i32, ptr addrspace(1) %links, i64 %at
  %next = load i32, ptr addrspace(1) %link
  store i32 0, ptr addrspace(1) %link
  %wide.next = sext i32 %next to i64
  %ends = icmp eq i32 %next, -1
  br i1 %ends, label %exit, label %loop
exit:
  ret void
}
