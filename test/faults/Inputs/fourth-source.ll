; What lies past the median's operands is the register of a constant that has since been replaced.
; workaround: fourth-source
; llc: -mcpu=gfx1030 -O0
; llc: -mcpu=gfx1201 -O0
; llc: -mcpu=gfx900
; run: f32[]:2.5 => 1
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @unit(ptr addrspace(1) %p) {
  %x = load volatile float, ptr addrspace(1) %p
  %low = select i1 false, float 1.0, float 0.0
  %high = select i1 true, float 1.0, float 0.0
  %r = call float @llvm.amdgcn.fmed3(float %x, float %low, float %high)
  store float %r, ptr addrspace(1) %p
  ret void
}
