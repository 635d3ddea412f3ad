target triple = "amdgcn-amd-amdhsa"

; The pseudo-instruction for this add has an implicit result that LLVM narrows.
define ptr addrspace(1) @step(ptr addrspace(1) %p, i64 %by) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %by
  ret ptr addrspace(1) %q
}

; No instruction mentions the pointer to the kernel's arguments before the legalizer.
define amdgpu_kernel void @implicit() {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %first = load volatile i32, ptr addrspace(4) %arguments
  ret void
}
