; The choice of 64 or 0 becomes a shift of its condition, also at -O0.
; workaround: illegal-result
; llc: -mcpu=gfx803 -O0
; llc: -mcpu=gfx1201 -O0
; run: u64[]:1,9 => 64,77
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @choose(ptr addrspace(1) %p) {
  %x = load <2 x i64>, ptr addrspace(1) %p
  %small = icmp ult <2 x i64> %x, splat (i64 3)
  %r = select <2 x i1> %small, <2 x i64> <i64 64, i64 33>, <2 x i64> <i64 0, i64 77>
  store <2 x i64> %r, ptr addrspace(1) %p
  ret void
}
