; No instruction indexes elements of 128 bits.
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0
; f must: v_cndmask
define <2 x ptr addrspace(8)> @f(<2 x ptr addrspace(8)> %v, ptr addrspace(8) %e, i32 %i) {
  %r = insertelement <2 x ptr addrspace(8)> %v, ptr addrspace(8) %e, i32 %i
  ret <2 x ptr addrspace(8)> %r }
