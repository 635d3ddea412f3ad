; workaround: half-power
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: f16[2] f16:7 f16:3 i32:3 => 343,343
; run: f16[2] f16:-3 f16:6 i32:5 => 729,-243
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @power(ptr addrspace(1) %out, half %x, half %y, i32 %n) {
  %real = call half @llvm.pow(half %x, half %y)
  %whole = call half @llvm.powi(half %x, i32 %n)
  store half %real, ptr addrspace(1) %out
  %next = getelementptr half, ptr addrspace(1) %out, i32 1
  store half %whole, ptr addrspace(1) %next
  ret void
}
