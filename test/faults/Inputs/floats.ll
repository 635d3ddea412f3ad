; workaround: median-of-nan
; workaround: minimum-of-nan
; workaround: mixed-zero
; workaround: bfloat-operations
; workaround: wide-floats
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -wavesel-disable-rule=float_extremum
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0

; The product of -0 and 1 keeps its sign when it is narrowed.
; run: --kernel=narrowed x16[1] f32[]:-0,1 => 0x8000
define amdgpu_kernel void @narrowed(ptr addrspace(1) %out, ptr addrspace(1) %in) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %v = load volatile <2 x float>, ptr addrspace(1) %in
  %a = extractelement <2 x float> %v, i32 0
  %b = extractelement <2 x float> %v, i32 1
  %product = fmul float %a, %b
  %r = fptrunc float %product to half
  store half %r, ptr addrspace(1) %out
  ret void
}

; A NaN survives llvm.minimum, though the other operand is none.
; run: --kernel=minimum f32[1] f32:nan f32:2 => nan
define amdgpu_kernel void @minimum(ptr addrspace(1) %out, float %a, float %b) {
  %number = fadd nnan float %b, 1.0
  %r = call float @llvm.minimum(float %number, float %a)
  store float %r, ptr addrspace(1) %out
  ret void
}

; With a NaN, v_med3 would give the least of the others.
; run: --kernel=median f32[1] f32[]:nan,5,2 => 5
define amdgpu_kernel void @median(ptr addrspace(1) %out, ptr addrspace(1) %in) "amdgpu-ieee"="false" {
  %v = load volatile <3 x float>, ptr addrspace(1) %in
  %a = extractelement <3 x float> %v, i32 0
  %b = extractelement <3 x float> %v, i32 1
  %low = call float @llvm.minnum(float %a, float %b)
  %high = call float @llvm.maxnum(float %a, float %b)
  %capped = call float @llvm.minnum(float %high, float 2.0)
  %r = call float @llvm.maxnum(float %low, float %capped)
  store float %r, ptr addrspace(1) %out
  ret void
}

; In this mode the clamp bit passes a NaN on.
; run: --kernel=no_dx10 f32[1] f32:nan => 0
define amdgpu_kernel void @no_dx10(ptr addrspace(1) %out, float %a) "amdgpu-dx10-clamp"="false" {
  %x = fadd float %a, %a
  %m = call float @llvm.maxnum(float %x, float 0.0)
  %r = call float @llvm.minnum(float %m, float 1.0)
  store float %r, ptr addrspace(1) %out
  ret void
}

; 1.0625 squared lies midway between two bfloats, so the tiny addend decides.
; run: --kernel=fused x16[1] x16[]:0x3f88,0x3f88,0x0d80 => 0x3f91
; run: --kernel=fused x16[1] x16[]:0x3f88,0x3f88,0x8d80 => 0x3f90
; run: --kernel=fused x16[1] x16[]:0x3f88,0x3f88,0 => 0x3f90
define amdgpu_kernel void @fused(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <3 x bfloat>, ptr addrspace(1) %in, align 2
  %a = extractelement <3 x bfloat> %v, i32 0
  %b = extractelement <3 x bfloat> %v, i32 1
  %c = extractelement <3 x bfloat> %v, i32 2
  %r = call bfloat @llvm.fma(bfloat %a, bfloat %b, bfloat %c)
  store bfloat %r, ptr addrspace(1) %out
  ret void
}

; run: --kernel=quad x64[]:1,2,3,0x8000000000000004 => 0x0000000000000001,0x8000000000000002,0x0000000000000000,0x3fff000000000000
define amdgpu_kernel void @quad(ptr addrspace(1) %p) {
  %q = getelementptr fp128, ptr addrspace(1) %p, i32 1
  %a = load fp128, ptr addrspace(1) %p
  %b = load fp128, ptr addrspace(1) %q
  %size = call fp128 @llvm.fabs(fp128 %a)
  %r = call fp128 @llvm.copysign(fp128 %size, fp128 %b)
  %flipped = fneg fp128 %b
  %one = call fp128 @llvm.copysign(fp128 0xL00000000000000003FFF000000000000, fp128 %flipped)
  store fp128 %r, ptr addrspace(1) %p
  store fp128 %one, ptr addrspace(1) %q
  ret void
}
