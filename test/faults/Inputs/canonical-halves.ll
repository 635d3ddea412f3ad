; Before gfx8 halves are computed as floats. Making one canonical still quiets it and flushes it.
; llc: -mcpu=gfx600
; llc: -mcpu=gfx700 -O0
; run: --grid=1 x16[]:0x7d00,0x03ff,0x8001,0x3c00 => 0x7f00,0x0000,0x8000,0x3c00
; workaround: widened-halves
; unproved
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %old = load <4 x half>, ptr addrspace(1) %data
  %new = call <4 x half> @llvm.canonicalize(<4 x half> %old)
  store <4 x half> %new, ptr addrspace(1) %data
  ret void
}
