; Before gfx12 a saturating atomic subtraction has no instruction for LDS or a flat pointer.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1100
; run: --grid=3 u32[]:10,10,0 u32:4 => 0,7,1
; workaround: missing-atomics
; unproved
target triple = "amdgcn-amd-amdhsa"
@cell = addrspace(3) global i32 poison
define amdgpu_kernel void @k(ptr %out, i32 %step) {
  %third = getelementptr i32, ptr %out, i32 2
  %any = call ptr asm "", "=v,0"(ptr %out)
  %next = getelementptr i32, ptr %any, i32 1
  atomicrmw usub_sat ptr %any, i32 %step monotonic, !amdgpu.no.fine.grained.memory !{}
  atomicrmw usub_sat ptr %next, i32 1 monotonic, !amdgpu.no.fine.grained.memory !{}
  store volatile i32 13, ptr addrspace(3) @cell
  atomicrmw usub_sat ptr addrspace(3) @cell, i32 %step seq_cst
  %left = load volatile i32, ptr addrspace(3) @cell
  store i32 %left, ptr %third
  ret void
}
