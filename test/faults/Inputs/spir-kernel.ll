; workaround: spir-kernel
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201 -O0
; run: u32[1] u32:41 => 42
target triple = "amdgcn-amd-amdhsa"
define spir_kernel void @next(ptr addrspace(1) %out, i32 %n) {
  %sum = add i32 %n, 1
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
