; Two moves of one literal become a dual instruction. Only one of them has its sign extended.
; llc: -mcpu=gfx1100 -O3
; k must: v_dual_mov_b32 v\d+, (0x\w{8}) :: v_dual_mov_b32 v\d+, \1
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p, <4 x half> %other) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x half>, ptr addrspace(1) %p, i32 %id
  %first = load volatile i64, ptr addrspace(1) %at
  %second = load volatile i64, ptr addrspace(1) %at
  %odd = icmp ne i64 %first, %second
  br i1 %odd, label %write, label %end
write:
  %whole = xor <4 x i16> <i16 0, i16 15, i16 65, i16 256>, <i16 -1, i16 -64, i16 32, i16 255>
  %halves = sitofp <4 x i16> %whole to <4 x half>
  store <4 x half> %halves, ptr addrspace(1) %at
  br label %end
end:
  %x = phi <4 x half> [%halves, %write], [%other, %entry]
  %nan = fcmp uno <4 x half> %x, zeroinitializer
  %r = select <4 x i1> %nan, <4 x half> splat (half 1.0), <4 x half> %x
  %next = getelementptr i8, ptr addrspace(1) %at, i32 16
  store <4 x half> %r, ptr addrspace(1) %next
  ret void
}
