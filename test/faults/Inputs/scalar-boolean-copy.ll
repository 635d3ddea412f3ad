; A frozen scalar condition is one bit, not a lane mask, in which lane 0 would be clear.
; workaround: scalar-boolean-copy
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1030 -O0
; run: --grid=4 u32[4] u32:1 u32:1 => 0,1,1,1
; run: --grid=4 u32[]:7,7,7,7 u32:1 u32:2 => 7,0,0,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %id, 0
  br i1 %first, label %end, label %others
others:
  %same = icmp eq i32 %a, %b
  %frozen = freeze i1 %same
  %value = zext i1 %frozen to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %at
  br label %end
end:
  ret void
}
