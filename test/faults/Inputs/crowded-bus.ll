; workaround: crowded-bus
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100
; run: --kernel=product f32[1] u32:0x40000000 u32:0xc2000000 u32:0x44000000 => -10
define amdgpu_kernel void @product(ptr addrspace(1) %out, i32 %a, i32 %b, i32 %c) {
  %a.high = lshr i32 %a, 16
  %a.bits = trunc i32 %a.high to i16
  %x = bitcast i16 %a.bits to half
  %b.high = lshr i32 %b, 16
  %b.bits = trunc i32 %b.high to i16
  %y = bitcast i16 %b.bits to half
  %c.high = lshr i32 %c, 16
  %c.bits = trunc i32 %c.high to i16
  %z = bitcast i16 %c.bits to half
  %minus.x = fneg half %x
  %size.y = call half @llvm.fabs(half %y)
  %minus.z = fneg half %z
  %r = call half @llvm.fma(half %minus.x, half %size.y, half %minus.z)
  %wide = fpext half %r to float
  store float %wide, ptr addrspace(1) %out
  ret void
}
