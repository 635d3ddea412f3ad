; An offset of 64 bits that is known to be small goes beside a scalar base.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=k --grid=2 i8[]:1,2,3,4 i64[]:3,0 => 9,2,3,9
; k never: v_add
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %offset = load i64, ptr addrspace(1) %p, !range !{i64 0, i64 4096}
  %at = getelementptr i8, ptr addrspace(1) %out, i64 %offset
  store i8 9, ptr addrspace(1) %at
  ret void
}
