; The elements of a vector get the code of scalars.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; tuning: separate-elements
; run: --kernel=high --grid=2 i32[4] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 0,0,16384,4660
; high must: v_mul_hi_i32
; high never: v_mad_.*u64
; run: --kernel=funnel --grid=2 i32[4] i32[]:0,1,-1,2147483647,-2147483648,65535,-32769,305419896 => 32767,196607,32767,-121752
; funnel never: v_lshrrev
; run: --kernel=largest --grid=2 f32[2] f32[]:1,-2,7.5,3,-inf,-1,-9,-4 => 7.5,-1
; largest never: v_cndmask
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @high(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x <2 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile <2 x i32>, ptr addrspace(1) %pa
  %pb = getelementptr [2 x <2 x i32>], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile <2 x i32>, ptr addrspace(1) %pb
  %x = sext <2 x i32> %a to <2 x i64>
  %y = sext <2 x i32> %b to <2 x i64>
  %p = mul <2 x i64> %x, %y
  %h = lshr <2 x i64> %p, splat (i64 32)
  %r = trunc <2 x i64> %h to <2 x i32>
  %at = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @funnel(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x <2 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile <2 x i32>, ptr addrspace(1) %pa
  %pb = getelementptr [2 x <2 x i32>], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile <2 x i32>, ptr addrspace(1) %pb
  %r = call <2 x i32> @llvm.fshl(<2 x i32> %a, <2 x i32> %b, <2 x i32> <i32 15, i32 17>)
  %at = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @largest(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <4 x float>, ptr addrspace(1) %in, i32 %id
  %a = load <4 x float>, ptr addrspace(1) %pa
  %r = call nnan float @llvm.vector.reduce.fmax(<4 x float> %a)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}
