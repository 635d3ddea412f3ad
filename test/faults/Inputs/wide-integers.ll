; An extension of a load from the stack, and arguments of 29 and 35 dwords.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx900 -O0
; run: --kernel=extended i64[2] i64:-5 => -5,-1
; run: --kernel=huge u64[1] u64:77 => 77
; run: --kernel=passed u64[1] u64:131 => 3
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @extended(ptr addrspace(1) %out, i64 %x) {
  %slot = alloca i64, addrspace(5)
  store volatile i64 %x, ptr addrspace(5) %slot
  %narrow = load volatile i64, ptr addrspace(5) %slot
  %wide = sext i64 %narrow to i128
  store i128 %wide, ptr addrspace(1) %out, align 8
  ret void
}
define internal i64 @top(i903 %x) noinline {
  %high = lshr i903 %x, 896
  %narrow = trunc i903 %high to i64
  ret i64 %narrow
}
define amdgpu_kernel void @passed(ptr addrspace(1) %out, i64 %x) {
  %wide = zext i64 %x to i903
  %high = shl i903 %wide, 896
  %top = call i64 @top(i903 %high)
  store i64 %top, ptr addrspace(1) %out
  ret void
}
define internal i1100 @raised(i1100 zeroext %x) noinline {
  %raised = shl i1100 %x, 50
  ret i1100 %raised
}
define amdgpu_kernel void @huge(ptr addrspace(1) %out, i64 %x) {
  %wide = zext i64 %x to i1100
  %high = shl i1100 %wide, 1040
  %raised = call i1100 @raised(i1100 zeroext %high)
  %low = lshr i1100 %raised, 1090
  %narrow = trunc i1100 %low to i64
  store i64 %narrow, ptr addrspace(1) %out
  ret void
}
