; gfx12's scalar loads have two bits of temporal hint, so this one takes a vector load.
; llc: -mcpu=gfx1201
; llc: -mcpu=gfx1250
; th_nt_rt must: \tbuffer_load_b32 .* th:TH_LOAD_NT_RT
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps i32 @th_nt_rt(<4 x i32> inreg %r) {
  %v = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %r, i32 0, i32 4)
  ret i32 %v
}
