; Arguments marked inreg arrive in SGPRs.
; llc: -O3 -mcpu=gfx942
; put must: kernarg_preload_length 3
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @put(ptr addrspace(1) inreg %out, i32 inreg %x) {
  store i32 %x, ptr addrspace(1) %out
  ret void
}
