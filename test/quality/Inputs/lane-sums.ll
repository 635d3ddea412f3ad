; Lanes that DPP leaves undefined read zero, so the sum moves its own operand.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; run: --kernel=quads --grid=4 i32[]:1,20,300,4000 => 4321,4321,4321,4321
; quads never: v_mov_b32_dpp
; kept must: v_mov_b32_dpp
; kept never: bound_ctrl
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @quads(ptr addrspace(1) %values) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %values, i32 %id
  %x = load i32, ptr addrspace(1) %at
  %next = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 false)
  %two = add i32 %x, %next
  %far = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %two, i32 78, i32 15, i32 15, i1 false)
  %four = add i32 %two, %far
  store i32 %four, ptr addrspace(1) %at
  ret void
}
define i32 @kept(i32 %old, i32 %x) {
  %r = call i32 @llvm.amdgcn.update.dpp(i32 %old, i32 %x, i32 273, i32 15, i32 15, i1 false)
  ret i32 %r
}
