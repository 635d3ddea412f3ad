; Only one kernel reaches the variable, so LLVM gives it a place and no table.
; workaround: callee-lds
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201 -O0
; swap never: s_trap
; run: u32[2] u32:7 => 5,7
target triple = "amdgcn-amd-amdhsa"
@before = internal addrspace(3) global [4 x i64] poison
@shared = internal addrspace(3) global [2 x i32] poison
define i32 @swap(i32 %new) noinline {
  %old = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i32 1)
  store i32 %new, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i32 1)
  ret i32 %old
}
define amdgpu_kernel void @caller(ptr addrspace(1) %out, i32 %n) {
  store volatile i64 1, ptr addrspace(3) @before
  store i32 5, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i32 1)
  %old = call i32 @swap(i32 %n)
  store i32 %old, ptr addrspace(1) %out
  %new = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i32 1)
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %new, ptr addrspace(1) %next
  ret void
}
