; An integer operation on a pair sees the flipped sign of one of its elements.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1250
; k never: v_pk_\w+_[iu]16 .*neg_(lo|hi)
; run: x32[]:0x00010001,0x3c004000 => 0x3c01bc01,0x3c004000
; workaround: integer-modifiers
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %second = getelementptr i32, ptr addrspace(1) %data, i32 1
  %a = load volatile <2 x i16>, ptr addrspace(1) %data
  %pair = load volatile <2 x half>, ptr addrspace(1) %second
  %high = extractelement <2 x half> %pair, i32 1
  %negated = fneg half %high
  %mixed = insertelement <2 x half> %pair, half %negated, i32 0
  %b = bitcast <2 x half> %mixed to <2 x i16>
  %sum = call <2 x i16> @llvm.sadd.sat(<2 x i16> %a, <2 x i16> %b)
  store <2 x i16> %sum, ptr addrspace(1) %data
  ret void
}
