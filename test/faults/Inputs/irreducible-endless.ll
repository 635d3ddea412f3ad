; A cycle with three entries, one of which branches to itself.
; workaround: irreducible-phis
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0
; run: --grid=8 u32[8] u32:5 => 1268857753,1831685437,4057451325,474216509,3045106233,21098813,1303163577,10935225
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %y0) {
b0:
  %x0 = call i32 @llvm.amdgcn.workitem.id.x()
  %xm0 = mul i32 %x0, 119
  %xn0 = add i32 %xm0, 7
  %ym0 = mul i32 %y0, 119
  %yn0 = add i32 %ym0, 3
  %a0 = and i32 %xn0, 64
  %c0 = icmp ne i32 %a0, 0
  br i1 %c0, label %b2, label %b3
b1:
  %x1 = phi i32 [%xn2, %b2], [%xn3, %b3]
  %y1 = phi i32 [%yn2, %b2], [%yn3, %b3]
  %xm1 = mul i32 %x1, 219
  %xn1 = add i32 %xm1, 8
  %ym1 = mul i32 %y1, 219
  %yn1 = add i32 %ym1, 4
  %a1 = and i32 %xn1, 64
  %c1 = icmp ne i32 %a1, 0
  br i1 %c1, label %b2, label %b3
b2:
  %x2 = phi i32 [%xn0, %b0], [%xn1, %b1], [%xn2, %b2]
  %y2 = phi i32 [%yn0, %b0], [%yn1, %b1], [%yn2, %b2]
  %xm2 = mul i32 %x2, 371
  %xn2 = add i32 %xm2, 9
  %ym2 = mul i32 %y2, 371
  %yn2 = add i32 %ym2, 5
  %a2 = and i32 %xn2, 64
  %c2 = icmp ne i32 %a2, 0
  br i1 %c2, label %b2, label %b1
b3:
  %x3 = phi i32 [%xn0, %b0], [%xn1, %b1]
  %y3 = phi i32 [%yn0, %b0], [%yn1, %b1]
  %xm3 = mul i32 %x3, 201
  %xn3 = add i32 %xm3, 10
  %ym3 = mul i32 %y3, 201
  %yn3 = add i32 %ym3, 6
  %a3 = and i32 %yn3, 64
  %c3 = icmp ne i32 %a3, 0
  br i1 %c3, label %b4, label %b1
b4:
  %x4 = phi i32 [%xn3, %b3]
  %y4 = phi i32 [%yn3, %b3]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %x0
  store i32 %x4, ptr addrspace(1) %p
  ret void
}
