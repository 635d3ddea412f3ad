; The high half is all ones, whatever it was.
; workaround: or-with-ones
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1030 -O0
; run: --grid=2 x64[]:0x100000000,0x200000005 => 0xffffffffffffeffc,0xffffffffffffeffd
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %data, i32 %id
  %old = load i64, ptr addrspace(1) %at
  %new = or i64 %old, -4100
  store i64 %new, ptr addrspace(1) %at
  ret void
}
