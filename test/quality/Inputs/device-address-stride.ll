; One multiply-add scales an index and adds an integer base.
; llc: -O3 -mcpu=gfx1030
; from_argument never: v_add_co|v_mul
; from_memory never: v_add_co|v_mul
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps float @from_argument(i64 inreg %base, i32 %i) {
  %wide = sext i32 %i to i64
  %bytes = mul nsw i64 %wide, 12
  %sum = add i64 %bytes, %base
  %p = inttoptr i64 %sum to ptr addrspace(1)
  %v = load float, ptr addrspace(1) %p
  ret float %v
}
define amdgpu_ps float @from_memory(i64 %base) {
  %head = inttoptr i64 %base to ptr addrspace(1)
  %i = load i32, ptr addrspace(1) %head
  %wide = sext i32 %i to i64
  %bytes = mul nsw i64 %wide, 12
  %sum = add i64 %base, %bytes
  %p = inttoptr i64 %sum to ptr addrspace(1)
  %v = load float, ptr addrspace(1) %p
  ret float %v
}
