; The null pointer goes straight to the second and third VGPR of a merged store.
; workaround: odd-pair
; llc: -mcpu=gfx942 -wavesel-disable-tuning=odd-tuples
; run: u32[6]:9 => 7,0,0,9,9,9
target triple = "amdgcn-amd-amdhsa"
define void @fill(ptr addrspace(1) %at) noinline {
  %link = getelementptr i32, ptr addrspace(1) %at, i32 1
  store i32 7, ptr addrspace(1) %at
  store ptr null, ptr addrspace(1) %link, align 4
  ret void
}
define amdgpu_kernel void @record(ptr addrspace(1) %out) {
  call void @fill(ptr addrspace(1) %out)
  ret void
}
