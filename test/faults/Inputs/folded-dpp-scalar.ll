; On gfx11 the second source of an instruction with DPP is a VGPR.
; llc: -mcpu=gfx1100
; uniform never: _dpp v\d+, v\d+, s\d
; constant never: _dpp v\d+, v\d+, 3
; workaround: folded-dpp
target triple = "amdgcn-amd-amdhsa"
define i32 @uniform(i32 %x, i32 inreg %u) {
  %a = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = call i32 @llvm.uadd.sat(i32 %a, i32 %u)
  ret i32 %r
}
define i32 @constant(i32 %x) {
  %a = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = call i32 @llvm.uadd.sat(i32 %a, i32 3)
  ret i32 %r
}
