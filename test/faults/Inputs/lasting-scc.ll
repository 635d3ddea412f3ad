; Two blocks share a compare, and the first turns helper lanes off for a store.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx900
; run: --grid=1 u32:&out.desc,&out.desc,0 --buffer=out=u32[]:1,2,3 => 7,5,7
; run: --grid=1 u32:&out.desc,&out.desc,4 --buffer=out=u32[]:1,2,3 => 1,5,3
; workaround: lasting-scc
; unproved
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(<4 x i32> inreg %out, <4 x i32> inreg %table, i32 inreg %place) {
entry:
  call void @llvm.amdgcn.raw.buffer.store(i32 5, <4 x i32> %out, i32 4, i32 0, i32 0)
  %first = icmp eq i32 %place, 0
  %from = select i1 %first, <4 x i32> %table, <4 x i32> %out
  %flag = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %from, i32 %place, i32 0, i32 0)
  %clear = icmp eq i32 %flag, 0
  br i1 %clear, label %end, label %derive
derive:
  %whole = call i32 @llvm.amdgcn.wqm(i32 7)
  br i1 %first, label %add, label %leave
leave:
  ret void
add:
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 6, <4 x i32> %out, i32 0, i32 0, i32 0)
  br label %end
end:
  %value = phi i32 [%whole, %add], [0, %entry]
  call void @llvm.amdgcn.raw.buffer.store(i32 %value, <4 x i32> %out, i32 8, i32 0, i32 0)
  ret void
}
