; Before gfx8, SelectionDAG passes halves and bfloats as floats.
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=bonaire
; brain must: v_lshrrev_b32_e32 v\d+, 16, v0[\s\S]*v_mov_b32_e32 v0, 2\.0
; half must: v_cvt_f16_f32_e32 v\d+, v0[\s\S]*v_mov_b32_e32 v0, 2\.0
define bfloat @brain(bfloat %x, ptr addrspace(1) %p) {
  store bfloat %x, ptr addrspace(1) %p
  ret bfloat 2.0
}

define half @half(half %x, ptr addrspace(1) %p) {
  store half %x, ptr addrspace(1) %p
  ret half 2.0
}
