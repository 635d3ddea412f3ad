; The metadata names the descriptor that the kernel has.
; workaround: unnamed-functions
; llc: -mcpu=gfx1030
; run: u32[1] => 3
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @0(ptr addrspace(1) %out) {
  store i32 3, ptr addrspace(1) %out
  ret void
}
