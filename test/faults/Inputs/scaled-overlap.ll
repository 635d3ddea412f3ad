; Element 2 of the dwords starts at byte 8, which the load reads as byte 2 at the offset 6.
; llc: -mcpu=gfx1250
; run: --kernel=k --grid=1 i32[3] i32[]:2 => 154,0,154
; workaround: scaled-overlap
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %indices) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pi = getelementptr i32, ptr addrspace(1) %indices, i32 %id
  %i = load i32, ptr addrspace(1) %pi
  %wide = getelementptr i32, ptr addrspace(1) %data, i32 %i
  %value = mul i32 %i, 77
  store i32 %value, ptr addrspace(1) %wide
  %narrow = getelementptr i8, ptr addrspace(1) %data, i32 %i
  %byte = getelementptr i8, ptr addrspace(1) %narrow, i32 6
  %v = load i8, ptr addrspace(1) %byte
  %r = zext i8 %v to i32
  store i32 %r, ptr addrspace(1) %data
  ret void
}
