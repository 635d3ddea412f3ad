; A product of zero folds away only if nothing reads its carry.
; llc: -mcpu=gfx942 -O1
; llc: -mcpu=gfx1100
; run: --grid=1 u32[]:9 => 0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %zero = call i64 @llvm.usub.sat(i64 8, i64 8)
  %both = call {i64, i1} @llvm.smul.with.overflow(i64 %zero, i64 %zero)
  %overflows = extractvalue {i64, i1} %both, 1
  %r = zext i1 %overflows to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}
