; No register class has 14 dwords, and no function returns 40 registers.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx900 -O0
; run: --kernel=indexed u64[]:1,2,3,4,5,6,7 u32:5 => 1,2,3,4,5,9,7
; run: --kernel=returned u32[1] u32:39 => 70000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @indexed(ptr addrspace(1) %data, i32 %index) {
  %old = load <7 x i64>, ptr addrspace(1) %data, align 8
  %frozen = freeze <7 x i64> %old
  %new = insertelement <7 x i64> %frozen, i64 9, i32 %index
  store <7 x i64> %new, ptr addrspace(1) %data, align 8
  ret void
}
define internal <40 x i24> @make(i24 %last) noinline {
  %made = insertelement <40 x i24> zeroinitializer, i24 %last, i32 39
  ret <40 x i24> %made
}
define amdgpu_kernel void @returned(ptr addrspace(1) %out, i32 %index) {
  %made = call <40 x i24> @make(i24 70000)
  %element = extractelement <40 x i24> %made, i32 %index
  %wide = zext i24 %element to i32
  store i32 %wide, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @looped(ptr addrspace(1) %out, <7 x i64> %later, i1 %again) {
entry:
  br label %loop
loop:
  %vector = phi <7 x i64> [ splat (i64 3), %entry ], [ %later, %loop ]
  br i1 %again, label %loop, label %end
end:
  %first = extractelement <7 x i64> %vector, i32 0
  store i64 %first, ptr addrspace(1) %out
  ret void
}
define <33 x i1> @booleans(<33 x i1> %same) {
  ret <33 x i1> %same
}
