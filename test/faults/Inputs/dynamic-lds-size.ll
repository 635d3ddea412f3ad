; A runtime sets only the hidden arguments that the metadata lists.
; workaround: dynamic-lds-size
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1100 -O0
; run: --lds=48 u32[1] => 48
target triple = "amdgcn-amd-amdhsa"
@dynamic = external addrspace(3) global [0 x i32]
define amdgpu_kernel void @size(ptr addrspace(1) %out) {
  store volatile i32 1, ptr addrspace(3) @dynamic
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 120
  %bytes = load i32, ptr addrspace(4) %field
  store i32 %bytes, ptr addrspace(1) %out
  ret void
}
