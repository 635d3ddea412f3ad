; The two loads become one. No row of three SGPRs starts at the fourth.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; run: u32[8] u32[]:7,2,9,4,5,6 => 2,0,0,0,4,5,6,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @rows(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %first = load <3 x i32>, ptr addrspace(4) %in, align 4
  %next = getelementptr i8, ptr addrspace(4) %in, i32 12
  %second = load <3 x i32>, ptr addrspace(4) %next, align 4
  %least = call i32 @llvm.vector.reduce.umin(<3 x i32> %first)
  store i32 %least, ptr addrspace(1) %out
  %to = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <3 x i32> %second, ptr addrspace(1) %to
  ret void
}
