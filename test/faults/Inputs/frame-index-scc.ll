; A function chooses between two of its stack objects by a uniform compare.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; run: --kernel=k --grid=1 i32[1] i32:7 => 11
; run: --kernel=k --grid=1 i32[1] i32:8 => 22
; workaround: frame-index-scc
target triple = "amdgcn-amd-amdhsa"
define internal i32 @choose(i32 inreg %key) noinline {
  %first = alloca [100 x i32], addrspace(5)
  %second = alloca [100 x i32], addrspace(5)
  %third = alloca [100 x i32], addrspace(5)
  store volatile i32 0, ptr addrspace(5) %first
  store volatile i32 11, ptr addrspace(5) %second
  store volatile i32 22, ptr addrspace(5) %third
  %is = icmp eq i32 %key, 7
  %at = select i1 %is, ptr addrspace(5) %second, ptr addrspace(5) %third
  %r = load volatile i32, ptr addrspace(5) %at
  ret i32 %r
}
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %key) {
  %r = call i32 @choose(i32 inreg %key)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
