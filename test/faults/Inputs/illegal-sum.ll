; The selects of the elements appear only in the legalizer. Each then becomes arithmetic on its condition.
; workaround: illegal-result
; llc: -mcpu=gfx600
; llc: -mcpu=gfx700
; run: --grid=2 x16[4] i32[]:1,9,9,1 => 0x00ff,0x0000,0x0100,0x0008
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @choose(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <2 x i32>, ptr addrspace(1) %in, i32 %id
  %to = getelementptr <2 x i16>, ptr addrspace(1) %out, i32 %id
  %x = load <2 x i32>, ptr addrspace(1) %from
  %small = icmp slt <2 x i32> %x, splat (i32 3)
  %r = select <2 x i1> %small, <2 x i16> <i16 255, i16 8>, <2 x i16> <i16 256, i16 0>
  store <2 x i16> %r, ptr addrspace(1) %to
  ret void
}
