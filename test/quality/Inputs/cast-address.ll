; An address that was flat until its last step still folds.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; read must: global_load_\w+ v\d+, v\d+, s\[\d+:\d+\] offset:8
; generic must: flat_load.* offset:1024
; run: --grid=2 u32[2] u32[]:1,2,3,4 => 3,4
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @read(ptr addrspace(1) %out, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %bits = ptrtoint ptr addrspace(1) %table to i64
  %flat = inttoptr i64 %bits to ptr
  %own = getelementptr inbounds i32, ptr %flat, i32 %id
  %far = getelementptr inbounds i8, ptr %own, i64 8
  %global = addrspacecast ptr %far to ptr addrspace(1)
  %value = load i32, ptr addrspace(1) %global
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %at
  ret void
}
define i32 @generic(ptr addrspace(1) %table) {
  %far = getelementptr inbounds i8, ptr addrspace(1) %table, i64 1024
  %flat = addrspacecast ptr addrspace(1) %far to ptr
  %value = load volatile i32, ptr %flat
  ret i32 %value
}
