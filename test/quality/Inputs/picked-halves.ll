; A pair that only rearranges or negates one register needs no instruction.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; k never: v_perm|v_pack|v_mov_b16|v_xor|v_alignbit
; three must: v_max3_(num_)?f16
; run: --kernel=k --grid=2 x32[]:0xc0003c00,0x80007c00 => 0x4400c200,0xfc00fc00
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %bits = load <2 x i16>, ptr addrspace(1) %at
  %high = shufflevector <2 x i16> %bits, <2 x i16> poison, <2 x i32> <i32 1, i32 1>
  %splat = bitcast <2 x i16> %high to <2 x half>
  %pair = bitcast <2 x i16> %bits to <2 x half>
  %low = extractelement <2 x half> %pair, i32 0
  %negated = fneg half %low
  %first = insertelement <2 x half> poison, half %negated, i32 0
  %both = insertelement <2 x half> %first, half %low, i32 1
  %sum = fadd <2 x half> %splat, %both
  %twice = fmul <2 x half> %sum, <half 1.0, half -4.0>
  store <2 x half> %twice, ptr addrspace(1) %at
  ret void
}
define amdgpu_ps half @three(half %a, half %b, half %c) {
  %two = call half @llvm.maxnum(half %a, half %b)
  %r = call half @llvm.maxnum(half %two, half %c)
  ret half %r
}
