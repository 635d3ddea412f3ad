; A sum of pairs of which one element is read is a plain sum.
; llc: -mcpu=gfx942
; tuning: separate-elements
; run: --kernel=sum --grid=6 f32[6] f32[]:1,-0,-0,3,inf,-inf,1e-40,1e-40,nan,2,65504,0.25 => 2,9,inf,1e-40,nan,4290839552
; sum must: v_pk_mul_f32
; sum never: v_pk_add|v_mov
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <2 x float>, ptr addrspace(1) %in, i32 %id
  %a = load <2 x float>, ptr addrspace(1) %pa
  %p = fmul <2 x float> %a, %a
  %s = shufflevector <2 x float> %p, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  %t = fadd <2 x float> %p, %s
  %u = fadd <2 x float> %t, %a
  %r = extractelement <2 x float> %u, i64 0
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}
