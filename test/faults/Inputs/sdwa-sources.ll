; The sign of a half's high byte ends with the half, and a mask is no part of a VGPR.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=shifted --grid=1 i32[]:5 i16[]:-512 => 65539
; workaround: sdwa-sources
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @shifted(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i16, ptr addrspace(1) %in, i32 %id
  %half = load volatile i16, ptr addrspace(1) %at
  %old = load volatile i32, ptr addrspace(1) %out
  %byte = ashr i16 %half, 8
  %wide = zext i16 %byte to i32
  %r = add i32 %wide, %old
  store i32 %r, ptr addrspace(1) %out
  ret void
}
define i32 @mask(i32 %a, i32 %b) {
  %x = lshr i32 %a, 16
  %y = lshr i32 %b, 16
  %sum = add i32 %x, %y
  %same = icmp eq i32 %x, %y
  %lanes = call i32 @llvm.amdgcn.ballot(i1 %same)
  %r = or i32 %lanes, %sum
  ret i32 %r
}
