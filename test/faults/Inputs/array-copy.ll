; A long array moves four dwords at a time, and all of it is read before any is written.
; llc: -mcpu=gfx1030
; k never: (load|store)_dword\s
; run: --grid=1 i32[4] i32[65]:1,2,3,4,5 => 1,2,3,4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %all = load [4 x [16 x i32]], ptr addrspace(1) %from
  %to = getelementptr i32, ptr addrspace(1) %from, i32 1
  store [4 x [16 x i32]] %all, ptr addrspace(1) %to
  %at = getelementptr i32, ptr addrspace(1) %data, i32 61
  %late = load volatile <4 x i32>, ptr addrspace(1) %at, align 4
  store <4 x i32> %late, ptr addrspace(1) %out, align 4
  ret void
}
