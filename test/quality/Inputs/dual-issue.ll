; Sources that meet in a bank are swapped, and both moves to a pair are one instruction.
; A constant's move joins one beyond a wait.
; tuning: dual-issue
; llc: -mcpu=gfx1200
; llc: -mcpu=gfx1201
; swapped must: v_dual_subrev_f32 v0, v2, v0 :: v_dual_sub_f32 v1, v4, v1
; pair must: v_dual_mov_b32 v1, 16 :: v_dual_mov_b32 v2, 0
; late must: v_dual_mov_b32
; late never: \tv_mov_b32
; chained never: v_dual
; literals never: v_dual
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps { float, float } @swapped(float %a, float %b, float %c, float %d, float %e, float %f) {
  %u = fsub float %a, %c
  %v = fsub float %e, %b
  %w = call float @llvm.fma.f32(float %u, float %d, float %f)
  %first = insertvalue { float, float } poison, float %w, 0
  %both = insertvalue { float, float } %first, float %v, 1
  ret { float, float } %both
}
define amdgpu_ps void @pair(ptr addrspace(3) %at) {
  store i64 16, ptr addrspace(3) %at
  ret void
}
define amdgpu_kernel void @late(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
define amdgpu_ps float @chained(float %a, float %b) {
  %x = fmul float %a, %b
  %y = fadd float %x, %a
  ret float %y
}
define amdgpu_ps { float, float } @literals(float %a, float %b) {
  %x = fmul float %a, 3.0
  %y = fmul float %b, 5.0
  %first = insertvalue { float, float } poison, float %x, 0
  %both = insertvalue { float, float } %first, float %y, 1
  ret { float, float } %both
}
