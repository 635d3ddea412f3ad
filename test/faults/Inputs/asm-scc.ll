; SCC is an input, and a code that means nothing gives way to the next.
; workaround: asm-operands
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100 -O0
; run: u32[1] u32:8 => 11
; run: u32[1] u32:0 => 22
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @choose(ptr addrspace(1) %out, i32 %n) {
  %value = call i32 asm "s_cselect_b32 $0, 11, 22", "=${s20},{scc}"(i32 %n)
  store i32 %value, ptr addrspace(1) %out
  ret void
}
