; Two work-groups of several waves each reverse their ids through LDS. A recursive call, which
; keeps a value in scratch, then adds 0 + 1 + ... + (id mod 4).

; DEFINE: %{run} = wavesel run %s --grid=160 --group=80 'u32[160]' 'local[320]'
; RUN: %{run} --mcpu=gfx1030 | FileCheck %s
; RUN: %{run} --mcpu=gfx900 | FileCheck %s
; CHECK: u32[160]:79,79,80,82,75,75,76,78,{{.*}},3,3,4,6,1079,1079,1080,1082,{{.*}},1003,1003,1004,1006{{$}}

; RUN: %{run} --mcpu=gfx900 --trace | FileCheck %s --check-prefix=TRACE
; TRACE: group 0,0,0 wave 1 lane 15: store lds 0x13c 4 bytes reverse+{{.*}}: ds_write_b32
; TRACE: group 1,0,0 wave 0 lane 3: store scratch {{.*}} 4 bytes triangle+

target triple = "amdgcn-amd-amdhsa"

define internal i32 @triangle(i32 %n) noinline {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %n, ptr addrspace(5) %slot
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %recurse
recurse:
  %less = sub i32 %n, 1
  %rest = call i32 @triangle(i32 %less)
  br label %done
done:
  %below = phi i32 [ 0, %0 ], [ %rest, %recurse ]
  %own = load volatile i32, ptr addrspace(5) %slot
  %sum = add i32 %own, %below
  ret i32 %sum
}

define amdgpu_kernel void @reverse(ptr addrspace(1) %out, ptr addrspace(3) %shared) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %thousands = mul i32 %group, 1000
  %mine = add i32 %thousands, %item
  %to = getelementptr i32, ptr addrspace(3) %shared, i32 %item
  store i32 %mine, ptr addrspace(3) %to
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %mirror = sub i32 79, %item
  %from = getelementptr i32, ptr addrspace(3) %shared, i32 %mirror
  %theirs = load i32, ptr addrspace(3) %from
  %depth = and i32 %item, 3
  %extra = call i32 @triangle(i32 %depth)
  %sum = add i32 %theirs, %extra
  %at = getelementptr [80 x i32], ptr addrspace(1) %out, i32 %group, i32 %item
  store i32 %sum, ptr addrspace(1) %at
  ret void
}
