; VectorCombine turns a test of one bit into a load of booleans.
; llc: -mcpu=gfx1030
; bit must: v_bfe_u32
; bit never: v_lshl_or_b32|v_or
target triple = "amdgcn-amd-amdhsa"
define i32 @bit(ptr addrspace(1) %p) {
  %all = load <32 x i1>, ptr addrspace(1) %p
  %one = extractelement <32 x i1> %all, i64 16
  %r = zext i1 %one to i32
  ret i32 %r
}
