; The data is in L2, and no access is pending, when the flag releases it.
; workaround: write-back-wait
; llc: -mcpu=gfx942
; llc: -mcpu=gfx90a
; publish must: buffer_wbl2.*\n\ts_waitcnt vmcnt\(0\)
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @publish(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store volatile i32 7, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}
