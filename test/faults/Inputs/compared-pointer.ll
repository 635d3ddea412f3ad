; A pointer that is 0 or 1 is compared with null.
; llc: -mcpu=gfx1030
; workaround: compared-pointer
; run: --kernel=k --grid=8 i32[8] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 456,-123,-123,-123,456,-123,-123,456
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %bit = and i32 %a, 1
  %p = inttoptr i32 %bit to ptr
  %t = icmp ne ptr %p, null
  %r = select i1 %t, i32 -123, i32 456
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
