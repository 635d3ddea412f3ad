; A signext result fills its last dword.
; workaround: odd-integers
; llc: -mcpu=gfx803
; llc: -mcpu=gfx1100 -O0
; run: --kernel=caller i32[3] i32[]:5,6,64,0 => 5,6,-64
; run: --kernel=caller i32[3] i32[]:5,6,63,0 => 5,6,63
target triple = "amdgcn-amd-amdhsa"
define signext i71 @callee(ptr addrspace(1) %in) noinline {
  %wide = load i128, ptr addrspace(1) %in, align 4
  %value = trunc i128 %wide to i71
  ret i71 %value
}
define amdgpu_kernel void @caller(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %value = call signext i71 @callee(ptr addrspace(1) %in)
  %wide = sext i71 %value to i96
  store i96 %wide, ptr addrspace(1) %out, align 4
  ret void
}
