; An atomic update of part of a dword that changes nothing.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100 -O0
; run: --grid=1 u16[]:0,7 => 7,7
; workaround: missing-atomics
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %second = getelementptr i16, ptr addrspace(1) %data, i32 1
  %old = atomicrmw xor ptr addrspace(1) %second, i16 0 seq_cst
  store i16 %old, ptr addrspace(1) %data
  ret void
}
