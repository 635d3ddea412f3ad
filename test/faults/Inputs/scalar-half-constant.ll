; A pair that folds to a constant late, in a scalar compare of its low half.
; llc: -mcpu=gfx1201
; run: x16[4] x16[]:0x7e00,0x4000 => 0x0000,0x0000,0x3c00,0x0000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @unordered(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %given = load <2 x half>, ptr addrspace(4) %in, align 4
  %row = shufflevector <2 x half> %given, <2 x half> zeroinitializer, <4 x i32> <i32 3, i32 2, i32 0, i32 1>
  %negated = fneg <4 x half> %row
  %nan = fcmp uno <4 x half> %negated, zeroinitializer
  %ones = select <4 x i1> %nan, <4 x half> splat (half 1.0), <4 x half> zeroinitializer
  store <4 x half> %ones, ptr addrspace(1) %out
  ret void
}
