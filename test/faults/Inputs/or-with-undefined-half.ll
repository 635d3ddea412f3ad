; The last element is paired with an undefined one, which selection fills with ones too.
; workaround: or-with-ones
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --grid=2 x16[]:1,2,3,4,5,6,7,8 => 0x0001,0x0012,0xffff,0x0004,0x0005,0x0016,0xffff,0x0008
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %data, i32 %id
  %old = load <3 x i16>, ptr addrspace(1) %at
  %new = or <3 x i16> %old, <i16 1, i16 16, i16 -1>
  store <3 x i16> %new, ptr addrspace(1) %at
  ret void
}
