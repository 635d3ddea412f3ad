; A half that a pair takes from a whole VGPR is also truncated to a boolean.
; workaround: whole-truncation
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1151
; run: --grid=2 x16[]:5,0,6,0 => 0x0040,0x0001,0x0006,0x0000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @odd(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i16, ptr addrspace(1) %at
  %low = and i16 %x, 3
  %odd = trunc i16 %low to i1
  br i1 %odd, label %write, label %end
write:
  %pair = insertelement <2 x i16> splat (i16 64), i16 %low, i32 1
  store <2 x i16> %pair, ptr addrspace(1) %at
  br label %end
end:
  ret void
}
