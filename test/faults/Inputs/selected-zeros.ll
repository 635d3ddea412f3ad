; Of two zeros, a select takes the one that its compare names.
; llc: -mcpu=gfx600
; llc: -mcpu=gfx700 -O0
; llc: -mcpu=gfx1201
; llc: -mcpu=gfx1250 -O0
; run: --grid=1 x32[4] f32:0 f32:-0 => 0x00000000,0x00000000,0x80000000,0x80000000
; workaround: selected-zeros
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %a, float %b) {
  %ole = fcmp ole float %a, %b
  %oge = fcmp oge float %a, %b
  %ult = fcmp ult float %a, %b
  %ugt = fcmp ugt float %a, -0.0
  %w = select i1 %ole, float %a, float %b
  %x = select i1 %oge, float %a, float %b
  %y = select i1 %ult, float %a, float %b
  %z = select i1 %ugt, float %a, float -0.0
  %v0 = insertelement <4 x float> poison, float %w, i32 0
  %v1 = insertelement <4 x float> %v0, float %x, i32 1
  %v2 = insertelement <4 x float> %v1, float %y, i32 2
  %v3 = insertelement <4 x float> %v2, float %z, i32 3
  store <4 x float> %v3, ptr addrspace(1) %out
  ret void
}
