; An extension to an odd width, of which one bit is used.
; workaround: odd-integers
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(i32 %u) {
b0:
  br label %b4

b4:                                               ; preds = %b4, %b0
  %t44 = zext i32 %u to i48
  %t158 = trunc i48 %t44 to i1
  br i1 %t158, label %b6, label %b4

b6:                                               ; preds = %b4
  ret void
}
