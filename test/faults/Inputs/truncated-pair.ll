; A boolean in a whole VGPR comes from a pair of them.
; workaround: whole-truncation
; llc: -mcpu=gfx1151
; run: x64[]:0x100000001,0x200000002,0 => 0x0000000100000001,0x0000000200000002,0x0000000100000002
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %p, i32 %id
  %next = getelementptr i64, ptr addrspace(1) %at, i32 1
  %last = getelementptr i64, ptr addrspace(1) %at, i32 2
  %x = load volatile i64, ptr addrspace(1) %at
  %y = load volatile i64, ptr addrspace(1) %next
  %a = trunc i64 %x to i1
  %byte = trunc i64 %y to i8
  %pair = insertelement <2 x i8> <i8 0, i8 1>, i8 %byte, i32 0
  %chosen = select i1 %a, <2 x i8> %pair, <2 x i8> <i8 1, i8 0>
  %wide = zext <2 x i8> %chosen to <2 x i32>
  %r = bitcast <2 x i32> %wide to i64
  store i64 %r, ptr addrspace(1) %last
  ret void
}
