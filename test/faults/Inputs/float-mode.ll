; The tables and the mask have the values that SelectionDAG's have.
; llc: -mcpu=gfx900
; workaround: missing-expansions
; unproved
; get must: s_getreg_b32 .*HW_REG_MODE, 0, 4
; get must: 0xeb24da71[\s\S]*0xc96f385
; set must: 0x1c84a50f[\s\S]*0xb73e62d9[\s\S]*v_readfirstlane_b32 (s\d+)[\s\S]*s_setreg_b32 hwreg\(HW_REG_MODE, 0, 4\), \1
; upward must: s_setreg_imm32_b32 hwreg\(HW_REG_MODE, 0, 4\), 5\n
; mixed must: s_setreg_imm32_b32 hwreg\(HW_REG_MODE, 0, 4\), 11\n
; mode must: HW_REG_MODE, 0, 24\)[\s\S]*0x87f3ff
target triple = "amdgcn-amd-amdhsa"

define i32 @get() {
  %r = call i32 @llvm.get.rounding()
  ret i32 %r
}

define void @set(i32 %rounding) {
  call void @llvm.set.rounding(i32 %rounding)
  ret void
}

define void @upward() {
  call void @llvm.set.rounding(i32 2)
  ret void
}

; Floats toward zero, doubles downward.
define void @mixed() {
  call void @llvm.set.rounding(i32 19)
  ret void
}

define i32 @mode() {
  %r = call i32 @llvm.get.fpmode.i32()
  ret i32 %r
}
