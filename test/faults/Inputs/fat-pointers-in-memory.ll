; A fat pointer that goes through memory keeps all of its resource.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201 -O0
; run: --grid=1 i32[8] i32[]:1,2,3,4,5,0,0,0 => 13,2,3,4,5,0,0,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %fat = load ptr addrspace(7), ptr addrspace(1) %in, align 4
  %further = getelementptr i32, ptr addrspace(7) %fat, i32 3
  store ptr addrspace(7) %further, ptr addrspace(1) %out, align 4
  ret void
}
