; Each low dword is a copy of SCC, which the scheduler moves above the zero of the high one.
; workaround: named-result
; llc: -mcpu=gfx1030 -mattr=+wavefrontsize64 -wavesel-disable-tuning=separate-elements -wavesel-disable-rule=narrow_field
; run: u32[]:0,0,0,0,7,0 i8[]:-3,4,0,0 => 1,0,0,0,7,7
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @signs(ptr addrspace(1) noalias %out, ptr addrspace(4) noalias %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %from = getelementptr i8, ptr addrspace(1) %own, i32 16
  %y = load i32, ptr addrspace(1) %from
  %x = load <2 x i8>, ptr addrspace(4) %in, align 4
  %negative = icmp sle <2 x i8> %x, splat (i8 -1)
  %wide = zext <2 x i1> %negative to <2 x i64>
  %kept = call <2 x i64> asm "", "=s,0"(<2 x i64> %wide)
  store <2 x i64> %kept, ptr addrspace(1) %own
  %to = getelementptr i8, ptr addrspace(1) %own, i32 20
  store i32 %y, ptr addrspace(1) %to
  ret void
}
