; 3 * 683 lies halfway between two halves. An addend that a float would lose breaks the tie.
; llc: -mcpu=gfx600
; llc: -mcpu=gfx700 -O0
; run: --grid=1 x16[]:0x4200,0x6156,0x0001 => 0x6801,0x6156,0x0001
; workaround: widened-halves
; unproved
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %all = load <3 x half>, ptr addrspace(1) %data, align 2
  %a = extractelement <3 x half> %all, i32 0
  %b = extractelement <3 x half> %all, i32 1
  %c = extractelement <3 x half> %all, i32 2
  %sum = call half @llvm.fma(half %a, half %b, half %c)
  store half %sum, ptr addrspace(1) %data
  ret void
}
