; Only the moved operand comes from another lane.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; run: --kernel=crossed --grid=2 i32[]:1,2,10,20 => 8,21,21,8
; run: --kernel=constant --grid=2 i32[]:5,7 => 5,8
; reversed never: rev\w*_dpp
; wide must: v_mov_b32_dpp
; workaround: folded-dpp
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @crossed(ptr addrspace(1) %values) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x i32>, ptr addrspace(1) %values, i32 %id
  %next = getelementptr i32, ptr addrspace(1) %at, i32 1
  %x = load volatile i32, ptr addrspace(1) %at
  %y = load volatile i32, ptr addrspace(1) %next
  %other_x = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %other_y = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %y, i32 177, i32 15, i32 15, i1 true)
  %a = xor i32 %other_x, %y
  %b = xor i32 %other_y, %x
  store volatile i32 %a, ptr addrspace(1) %at
  store volatile i32 %b, ptr addrspace(1) %next
  ret void
}
define amdgpu_kernel void @constant(ptr addrspace(1) %values) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %values, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %one = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 1, i32 273, i32 15, i32 15, i1 true)
  %r = call i32 @llvm.uadd.sat(i32 %one, i32 %x)
  store i32 %r, ptr addrspace(1) %at
  ret void
}
define i32 @reversed(i32 %x, i32 %y) {
  %a = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %difference = sub i32 %y, %a
  %b = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 274, i32 15, i32 15, i1 true)
  %r = shl i32 %difference, %b
  ret i32 %r
}
define double @wide(i32 %x) {
  %a = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %r = sitofp i32 %a to double
  ret double %r
}
