; A shader's 32-bit pointers are offsets from one base.
; tuning: shared-high-dwords
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; k must: s_bfm_b64 s\[\d+:\d+\], 17, 47
; k never: s_mov
; k never: s_bfm(.|\n)*s_bfm
; run: --kernel=k --address-high-bits=0xffff8000 --buffer=out=i32[1] --buffer=a=i32[]:1,2 --buffer=b=i32[]:30,40 u32:&out u32:&a.lo u32:&b.lo => 42
target triple = "amdgcn-amd-amdpal"
define amdgpu_cs void @k(ptr addrspace(1) inreg %out, ptr addrspace(6) inreg %a, ptr addrspace(6) inreg %b) "amdgpu-32bit-address-high-bits"="0xffff8000" {
  %second = getelementptr inbounds i32, ptr addrspace(6) %a, i32 1
  %x = load i32, ptr addrspace(6) %second
  %other = getelementptr inbounds i32, ptr addrspace(6) %b, i32 1
  %y = load i32, ptr addrspace(6) %other
  %sum = add i32 %x, %y
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
