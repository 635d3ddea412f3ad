; An offset goes into the load only if its object is known to reach that far.
; tuning: known-offsets
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; within must: s_load_(dword|b32) s\d+, s\[\d+:\d+\], 0x84
; beyond must: s_add
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps float @within(ptr addrspace(6) inreg dereferenceable(256) %constants) {
  %p = getelementptr i8, ptr addrspace(6) %constants, i32 132
  %x = load float, ptr addrspace(6) %p
  ret float %x
}

define amdgpu_ps float @beyond(ptr addrspace(6) inreg dereferenceable(128) %constants) {
  %p = getelementptr i8, ptr addrspace(6) %constants, i32 132
  %x = load float, ptr addrspace(6) %p
  ret float %x
}
