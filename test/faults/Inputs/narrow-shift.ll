; Only three bits of the shift are used.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: u32[1] u32:3 u32:17 => 7
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x, i32 %by) {
  %narrow = trunc i32 %x to i31
  %count = trunc i32 %by to i31
  %amount = and i31 %count, 15
  %shifted = shl i31 %narrow, %amount
  %low = trunc i31 %shifted to i3
  %sum = add i3 %low, 1
  %wide = zext i3 %sum to i32
  store i32 %wide, ptr addrspace(1) %out
  ret void
}
