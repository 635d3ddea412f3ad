; C's inline functions and C++'s extern templates have such bodies.
; workaround: external-body
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201 -O0
; caller must: elsewhere@
; caller never: inlined@
target triple = "amdgcn-amd-amdhsa"
define available_externally i32 @elsewhere(i32 %x) {
  ret i32 %x
}
define available_externally i32 @inlined(i32 %x) alwaysinline {
  %y = call i32 @elsewhere(i32 %x)
  ret i32 %y
}
define amdgpu_kernel void @caller(ptr addrspace(1) %out, i32 %n) {
  %v = call i32 @inlined(i32 %n)
  store i32 %v, ptr addrspace(1) %out
  ret void
}
