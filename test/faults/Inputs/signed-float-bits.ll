; The bits of a float may be a sign's copies.
; llc: -mcpu=gfx803
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1030
; run: --grid=2 x32[]:0xf0008000,0x70007f00 => 0x00000007,0x00000000
; workaround: sdwa-sources
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %top = ashr i32 %x, 24
  %a = bitcast i32 %top to float
  %first = fcmp uno float %a, 0.0
  %low = trunc i32 %x to i16
  %wide = sext i16 %low to i32
  %b = bitcast i32 %wide to float
  %second = fcmp uno float %b, 0.0
  %byte = ashr i16 %low, 8
  %c = bitcast i16 %byte to half
  %third = fcmp uno half %c, 0.0
  %one = select i1 %first, i32 1, i32 0
  %two = select i1 %second, i32 2, i32 0
  %four = select i1 %third, i32 4, i32 0
  %three = or i32 %one, %two
  %all = or i32 %three, %four
  store i32 %all, ptr addrspace(1) %at
  ret void
}
