; A maximum makes no operand quiet first.
; llc: -O3 -mcpu=gfx942
; f must: v_max3_f32
; f never: v_max_f32
target triple = "amdgcn-amd-amdhsa"

define float @f(float %a, float %b, float %c, float %s, i32 %i) {
  %ca = icmp sge i32 %i, 1
  %cb = icmp sge i32 %i, 2
  %cc = icmp sge i32 %i, 3
  %ma = fmul float %a, %s
  %mb = fmul float %b, %s
  %mc = fmul float %c, %s
  %x = select i1 %ca, float %ma, float -65536.0
  %y = select i1 %cb, float %mb, float -65536.0
  %z = select i1 %cc, float %mc, float -65536.0
  %m = call float @llvm.maxnum.f32(float %x, float %y)
  %r = call float @llvm.maxnum.f32(float %m, float %z)
  ret float %r
}
