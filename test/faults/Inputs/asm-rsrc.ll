; A resource takes four SGPRs.
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; f must: // s\[\d+:\d+\]
define void @f(ptr addrspace(8) inreg %r) {
  call void asm sideeffect "// $0", "s"(ptr addrspace(8) %r)
  ret void }
