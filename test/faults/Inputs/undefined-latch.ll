; A loop carries an array of which it has set only the first element.
; llc: -mcpu=gfx1010 -wavesel-disable-workaround=empty-branch
; workaround: undefined-latch
; unproved
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out, <4 x i32> inreg %table, i32 %number) {
entry:
  %cells = alloca [4 x i32], addrspace(5)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 0)
  %fill = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %out, i32 0, i32 0, i32 0)
  %index = and i32 %number, 3
  %start = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %table, i32 0, i32 0, i32 0)
  br label %loop
loop:
  %first = phi i32 [%start, %entry], [0, %latch]
  %second = icmp eq i32 %lane, 1
  br i1 %second, label %left, label %right
left:
  %one = icmp eq i32 %number, 1
  br i1 %one, label %dies, label %stores
dies:
  call void @llvm.amdgcn.kill(i1 false)
  br label %stores
stores:
  call void @llvm.amdgcn.raw.buffer.store(i32 0, <4 x i32> %out, i32 0, i32 0, i32 0)
  br label %latch
right:
  %some = icmp ne i32 %number, 0
  br i1 %some, label %sets, label %leaves
sets:
  store i32 %first, ptr addrspace(5) %cells
  br label %latch
leaves:
  call void @llvm.amdgcn.kill(i1 false)
  br label %latch
latch:
  %cell = getelementptr i32, ptr addrspace(5) %cells, i32 %index
  store i32 %fill, ptr addrspace(5) %cell
  %again = icmp ult i32 0, %number
  br i1 %again, label %loop, label %end
end:
  ret void
}
