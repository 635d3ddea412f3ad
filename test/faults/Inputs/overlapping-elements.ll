; The second load starts in the middle of the first, and so does the second store.
; workaround: overlapping-elements
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx942
; run: --kernel=loads u32[]:1,20,300,0 => 21,320,300,0
; run: --kernel=stores u32[4] x64:0x200000001 x64:0x400000003 => 1,3,4,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @loads(ptr addrspace(1) %p) {
  %next = getelementptr i8, ptr addrspace(1) %p, i32 4
  %first = load i64, ptr addrspace(1) %p, align 4
  %second = load i64, ptr addrspace(1) %next, align 4
  %sum = add i64 %first, %second
  store i64 %sum, ptr addrspace(1) %p, align 4
  ret void
}

define amdgpu_kernel void @stores(ptr addrspace(1) %p, i64 %first, i64 %second) {
  %next = getelementptr i8, ptr addrspace(1) %p, i32 4
  store i64 %first, ptr addrspace(1) %p, align 4
  store i64 %second, ptr addrspace(1) %next, align 4
  ret void
}
