; The copy of an undefined element comes right after a group of stores.
; llc: -mcpu=gfx942 -wavesel-disable-tuning=index-bits
; workaround: bundled-kill
; unproved
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr %p, i32 %index) {
entry:
  %holes = shufflevector <8 x i64> zeroinitializer, <8 x i64> zeroinitializer, <8 x i32> <i32 poison, i32 11, i32 poison, i32 15, i32 1, i32 3, i32 poison, i32 7>
  store <4 x i64> <i64 0, i64 -1, i64 0, i64 -1>, ptr %p, align 32
  br label %first

first:
  br i1 false, label %first, label %second

second:
  %element = extractelement <8 x i64> %holes, i32 %index
  br i1 false, label %second, label %third

third:
  br i1 false, label %third, label %exit

exit:
  store i64 %element, ptr null, align 4
  ret void
}
