; All 32 bits of a hardware register: the field's top bit is set.
; workaround: intrinsic-forms
; llc: -mcpu=gfx900
; keep must: s_getreg_b32 s\d+, hwreg\(HW_REG_MODE\)[\s\S]*s_setreg_b32 hwreg\(HW_REG_MODE\)
target triple = "amdgcn-amd-amdhsa"
define void @keep() {
  %mode = call i32 @llvm.amdgcn.s.getreg(i32 u0xf801)
  call void @llvm.amdgcn.s.setreg(i32 u0xf801, i32 %mode)
  ret void
}
