; Bounds of 2 and 4 on halves, which these chips compute as floats.
; llc: -mcpu=gfx600 -O1
; llc: -mcpu=gfx700
; llc: -mcpu=gfx900
; workaround: inline-halves
; unproved
; k never: v_cvt_f32_f16\w* v\d+, -?\|?\d
; run: --grid=2 f16[]:0,3,5,nan => 2,3,4,nan
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %q = getelementptr <2 x half>, ptr addrspace(1) %p, i32 %i
  %a = load <2 x half>, ptr addrspace(1) %q
  %b = call <2 x half> @llvm.maximum.v2f16(<2 x half> splat (half 2.0), <2 x half> %a)
  %c = call <2 x half> @llvm.minimum.v2f16(<2 x half> %b, <2 x half> splat (half 4.0))
  store <2 x half> %c, ptr addrspace(1) %q
  ret void
}
