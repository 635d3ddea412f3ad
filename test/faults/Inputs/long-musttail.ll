; A result that is too long for the registers goes where the first caller asked, in a true tail call.
; llc: -mcpu=gfx900
; workaround: odd-vectors
; unproved
; forward never: s_swappc
; run: --kernel=k --grid=1 i32[]:5 => 6
target triple = "amdgcn-amd-amdhsa"

define hidden [40 x i32] @make(i32 %x) noinline {
  %next = add i32 %x, 1
  %r = insertvalue [40 x i32] zeroinitializer, i32 %next, 39
  ret [40 x i32] %r
}

define hidden [40 x i32] @forward(i32 %x) noinline {
  %r = musttail call [40 x i32] @make(i32 %x)
  ret [40 x i32] %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %x = load i32, ptr addrspace(1) %data
  %all = call [40 x i32] @forward(i32 %x)
  %last = extractvalue [40 x i32] %all, 39
  store i32 %last, ptr addrspace(1) %data
  ret void
}
