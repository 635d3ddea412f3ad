.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
.globl sum
.p2align 8
.type sum,@function
sum:
  v_mov_b32 v1, 0
  v_mov_b32 v2, 0
.Lloop:
  v_add_nc_u32 v1, v1, v2
  global_load_dword v2, v0, s[0:1]
  s_sub_u32 s2, s2, 1
  s_cbranch_scc0 .Lloop
  global_store_dword v0, v1, s[0:1]
  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel sum
  .amdhsa_next_free_vgpr 3
  .amdhsa_next_free_sgpr 3
  .amdhsa_wavefront_size32 1
.end_amdhsa_kernel
