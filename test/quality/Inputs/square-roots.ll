; A correctly rounded root needs two residues, and no scaling where denormals are flushed.
; tuning: short-roots
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; flushing never: v_rsq|v_mul|v_ldexp
; keeping never: v_mul|(v_cmp_class[\s\S]*){3}
; run: --kernel=flushing --grid=11 x32[]:0x00000000,0x80000000,0x00000001,0x007fffff,0x00800000,0x00800001,0x3f7fffff,0x40000000,0x41100000,0x7f7fffff,0x7f800000 => 0x00000000,0x80000000,0x00000000,0x00000000,0x20000000,0x20000000,0x3f7fffff,0x3fb504f3,0x40400000,0x5f7fffff,0x7f800000
; run: --kernel=keeping --grid=11 x32[]:0x00000000,0x80000000,0x00000001,0x007fffff,0x00800000,0x00800001,0x3f7fffff,0x40000000,0x41100000,0x7f7fffff,0x7f800000 => 0x00000000,0x80000000,0x1a3504f3,0x1fffffff,0x20000000,0x20000000,0x3f7fffff,0x3fb504f3,0x40400000,0x5f7fffff,0x7f800000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @flushing(ptr addrspace(1) %p) "denormal-fp-math-f32"="preserve-sign" {
  %id = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %root = call float @llvm.sqrt.f32(float %x)
  store float %root, ptr addrspace(1) %at
  ret void
}
define amdgpu_kernel void @keeping(ptr addrspace(1) %p) {
  %id = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %p, i32 %id
  %x = load float, ptr addrspace(1) %at
  %root = call float @llvm.sqrt.f32(float %x)
  store float %root, ptr addrspace(1) %at
  ret void
}
