; Logic on the bits of a negated half sees the flipped sign.
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1151 -O0
; run: --grid=1 x16[]:0x3c00,0x8f00,0 => 0x8c00,0xbf00,0x3300
; workaround: integer-modifiers
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i16, ptr addrspace(1) %data, i32 %id
  %second = getelementptr i16, ptr addrspace(1) %first, i32 1
  %third = getelementptr i16, ptr addrspace(1) %first, i32 2
  %x = load volatile half, ptr addrspace(1) %first
  %mask = load volatile i16, ptr addrspace(1) %second
  %negated = fneg half %x
  %bits = bitcast half %negated to i16
  %and = and i16 %bits, %mask
  %or = or i16 %bits, %mask
  %xor = xor i16 %bits, %mask
  store volatile i16 %and, ptr addrspace(1) %first
  store volatile i16 %or, ptr addrspace(1) %second
  store volatile i16 %xor, ptr addrspace(1) %third
  ret void
}
