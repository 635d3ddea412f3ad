; A byte or a half is an operand, and needs no instruction of its own.
; llc: -mcpu=gfx900 -amdgpu-sdwa-peephole=0
; llc: -mcpu=gfx1030 -amdgpu-sdwa-peephole=0
; run: --grid=3 i32[12] i32[]:0,-1,-2139127681 => 0,0,1,0,254,0,-1,-3,-2139127553,-2139095040,-2139127681,-384
; k must: v_add(_nc)?_u32_sdwa .*src0_sel:BYTE_1
; k must: v_sub(_nc)?_u32_sdwa .*sext.*src1_sel:WORD_1
; k must: v_cvt_f32_i32_sdwa .*sext.*src0_sel:BYTE_3
; k must: v_max_u32
; k never: v_bfe|v_ashr
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %shifted = lshr i32 %x, 8
  %byte = and i32 %shifted, 255
  %sum = add i32 %byte, %x
  %half = ashr i32 %x, 16
  %difference = sub i32 %x, %half
  %none = icmp eq i32 %x, 0
  %some = select i1 %none, i32 1, i32 %x
  %top = ashr i32 %x, 24
  %real = sitofp i32 %top to float
  %scaled = fmul float %real, 3.0
  %whole = fptosi float %scaled to i32
  %a = insertelement <4 x i32> poison, i32 %sum, i32 0
  %b = insertelement <4 x i32> %a, i32 %difference, i32 1
  %c = insertelement <4 x i32> %b, i32 %some, i32 2
  %d = insertelement <4 x i32> %c, i32 %whole, i32 3
  %at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %d, ptr addrspace(1) %at
  ret void
}
