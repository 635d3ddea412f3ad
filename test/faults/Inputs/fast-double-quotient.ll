; afn allows an inexact quotient. Only ninf allows a wrong one at infinity.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=k x64[1] f64:3 f64:0 => 0x7ff0000000000000
; run: --kernel=k x64[1] f64:3 f64:inf => 0x0000000000000000
; run: --kernel=k x64[1] f64:inf f64:-2 => 0xfff0000000000000
; finite never: v_div_
; workaround: fast-double-quotient
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, double %a, double %b) {
  %q = fdiv afn double %a, %b
  store double %q, ptr addrspace(1) %out
  ret void
}
define double @finite(double %a, double %b) {
  %q = fdiv afn ninf double %a, %b
  ret double %q
}
