; The vector unit reads an SGPR right after inline assembly has written it, and the reverse.
; workaround: assembly-hazard
; llc: -mcpu=gfx1201
; written must: ASMEND\n\ts_wait_alu
; read must: s_wait_alu.*\n\t;;#ASMSTART
; unproved
target triple = "amdgcn-amd-amdhsa"

define i32 @written() {
  %x = call i32 asm sideeffect "s_movk_i32 $0, 77", "=s"()
  ret i32 %x
}

define i32 @read(i32 inreg %x) {
  %next = add i32 %x, 1
  %y = call i32 asm sideeffect "v_mov_b32 $0, $1", "=v,s"(i32 %next)
  ret i32 %y
}
