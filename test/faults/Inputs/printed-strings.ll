; The number follows the eight bytes that the format's record gives each string.
; llc: -mcpu=gfx1030
; k must: global_store_dwordx2 .* offset:16
; workaround: printed-strings
target triple = "amdgcn-amd-amdhsa"
@format = private addrspace(4) constant [20 x i8] c"100%% %-6s %.2s %d\0A\00"
@text = private addrspace(4) constant [5 x i8] c"abcd\00"
declare i32 @printf(ptr addrspace(4), ...)
define amdgpu_kernel void @k(i32 %n) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, ptr addrspace(4) @text, ptr addrspace(4) @text, i32 %n)
  ret void
}
