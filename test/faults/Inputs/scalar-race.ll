; The load has its value before a store that may be to its address.
; llc: -mcpu=gfx803
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; k never: s_load_(dword|b32) s\d+,[^\n]*\n(?:(?!.*(lgkmcnt\(0\)|kmcnt 0x0)).*\n)*\s+(global|flat)_store
; workaround: scalar-race
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %old = load i32, ptr addrspace(1) %p
  store i32 7, ptr addrspace(1) %q
  %far = getelementptr i32, ptr addrspace(1) %q, i64 100
  store i32 %old, ptr addrspace(1) %far
  ret void
}
