; A scalar load into a mask's SGPRs does not end the hazard of writing them.
; llc: -mcpu=gfx1100 -mattr=+wavefrontsize64
; k must: (?s)v_cndmask.*s_load_b64 s\[2:3\].*s_waitcnt_depctr 0xfffe\s+s_\w+ s2,
; workaround: loaded-mask
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps <{ i32, i32, i32, i32, float }> @k(i64 inreg %mask, ptr addrspace(4) inreg %p, float %a, float %b) {
  %takes = call i1 @llvm.amdgcn.inverse.ballot(i64 %mask)
  %chosen = select i1 %takes, float %a, float %b
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %chosen, float poison, float poison, float poison, i1 false, i1 false)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %pair = load <2 x i32>, ptr addrspace(4) %p, !invariant.load !{}
  %low = extractelement <2 x i32> %pair, i32 0
  %high = extractelement <2 x i32> %pair, i32 1
  %sum = add i32 %low, %high
  %third = insertvalue <{ i32, i32, i32, i32, float }> poison, i32 %sum, 2
  %fourth = insertvalue <{ i32, i32, i32, i32, float }> %third, i32 %high, 3
  ret <{ i32, i32, i32, i32, float }> %fourth
}
