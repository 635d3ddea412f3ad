; The minimum of a NaN and a number is the number.
; llc: -mcpu=gfx900
; run: --grid=1 f32[1] f32[]:inf => 0.99999994
; run: --grid=1 f32[1] f32[]:-2.25 => 0.75
; workaround: infinite-fraction
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load float, ptr addrspace(1) %in
  %whole = call float @llvm.floor(float %x)
  %rest = fsub float %x, %whole
  %below = call float @llvm.minnum(float %rest, float 0x3FEFFFFFE0000000)
  %nan = fcmp uno float %x, 0.0
  %r = select i1 %nan, float %x, float %below
  store float %r, ptr addrspace(1) %out
  ret void
}
