; Dynamic LDS starts at zero, which no address adds.
; llc: -mcpu=gfx942
; k never: v_add|v_xad
target triple = "amdgcn-amd-amdhsa"
@tile = external addrspace(3) global [0 x i8], align 16
define amdgpu_kernel void @k(i32 %x) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %swizzled = xor i32 %lane, 16
  %place = getelementptr i32, ptr addrspace(3) @tile, i32 %swizzled
  store i32 %x, ptr addrspace(3) %place
  ret void
}
