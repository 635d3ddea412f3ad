; All lanes are on in the body, whether or not a VGPR is saved first.
; llc: -mcpu=gfx1201
; llc: -mcpu=gfx1100 -mattr=+wavefrontsize64
; scalar must: s_or_saveexec_b\d+ \S+ -1
; saving must: (?s)s_xor_saveexec.*scratch_store.*s_mov_b\d+ exec\w*, -1
; workaround: whole-wave
target triple = "amdgcn--"
define amdgpu_gfx_whole_wave void @scalar(i1 %active) {
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  call void asm sideeffect "; $0", "s"(i64 %lanes)
  ret void
}
define amdgpu_gfx_whole_wave i32 @saving(i1 %active, i32 %a) {
  %r = select i1 %active, i32 %a, i32 4
  ret i32 %r
}
