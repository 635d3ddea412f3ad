; The branch on the lanes that are no helpers goes away, and the query stays.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100 -mattr=+wavefrontsize64
; workaround: unread-live-mask
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_ps void @k(i32 %x) {
  %live = call i1 @llvm.amdgcn.live.mask()
  br i1 %live, label %end, label %helper
helper:
  %a = add i32 %x, 27
  %b = and i32 %a, 63
  %c = shl i32 %b, 2
  br label %end
end:
  ret void
}
