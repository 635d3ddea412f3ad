; The number of the dispatch reaches a callee as two halves.
; workaround: mistyped-copy
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; id must: v_mov_b32_e32 v0, s10
target triple = "amdgcn-amd-amdhsa"
define i64 @id() {
  %id = call i64 @llvm.amdgcn.dispatch.id()
  ret i64 %id
}
