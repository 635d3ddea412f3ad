; Two operations on pairs are one table, and a third is plain logic.
; llc: -mcpu=gfx950
; mix must: v_bitop3_b32
; mix must: v_and_b32
target triple = "amdgcn-amd-amdhsa"
define <2 x i16> @mix(<2 x i16> %a, <2 x i16> %b, <2 x i16> %c, <2 x i16> %d) {
  %sum = add <2 x i16> %a, %b
  %x = and <2 x i16> %sum, %b
  %y = or <2 x i16> %x, %c
  %r = xor <2 x i16> %y, %d
  ret <2 x i16> %r
}
