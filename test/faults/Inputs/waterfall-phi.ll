; The copy for the phi must wait until the waterfall loop has restored exec.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=4 u32[4] u32[]:10,11,12,13 => 20,22,24,99
target triple = "amdgcn-amd-amdhsa"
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
