; A cycle with two entries, within another.
; workaround: spill-lanes
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O0
; k never: Loop[\s\S]*implicit-def.*SGPR spill
; run: --grid=8 u32[8] u32:5 => 125410,2457213423,7338000,10944295,2064990099,18156885,2215710571,25369475
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %y0) {
b0:
  %x0 = call i32 @llvm.amdgcn.workitem.id.x()
  %xm0 = mul i32 %x0, 203
  %xn0 = add i32 %xm0, 7
  %ym0 = mul i32 %y0, 203
  %yn0 = add i32 %ym0, 3
  %a0 = and i32 %yn0, 64
  %c0 = icmp ne i32 %a0, 0
  br i1 %c0, label %b4, label %b5
b1:
  %x1 = phi i32 [%xn4, %b4]
  %y1 = phi i32 [%yn4, %b4]
  %xm1 = mul i32 %x1, 137
  %xn1 = add i32 %xm1, 8
  %ym1 = mul i32 %y1, 137
  %yn1 = add i32 %ym1, 4
  %a1 = and i32 %xn1, 64
  %c1 = icmp ne i32 %a1, 0
  br i1 %c1, label %b2, label %b4
b2:
  %x2 = phi i32 [%xn1, %b1], [%xn3, %b3]
  %y2 = phi i32 [%yn1, %b1], [%yn3, %b3]
  %xm2 = mul i32 %x2, 273
  %xn2 = add i32 %xm2, 9
  %ym2 = mul i32 %y2, 273
  %yn2 = add i32 %ym2, 5
  %a2 = and i32 %yn2, 64
  %c2 = icmp ne i32 %a2, 0
  br i1 %c2, label %b3, label %b4
b3:
  %x3 = phi i32 [%xn2, %b2], [%xn4, %b4]
  %y3 = phi i32 [%yn2, %b2], [%yn4, %b4]
  %xm3 = mul i32 %x3, 95
  %xn3 = add i32 %xm3, 10
  %ym3 = mul i32 %y3, 95
  %yn3 = add i32 %ym3, 6
  %a3 = and i32 %yn3, 64
  %c3 = icmp ne i32 %a3, 0
  br i1 %c3, label %b5, label %b2
b4:
  %x4 = phi i32 [%xn0, %b0], [%xn1, %b1], [%xn2, %b2]
  %y4 = phi i32 [%yn0, %b0], [%yn1, %b1], [%yn2, %b2]
  %xm4 = mul i32 %x4, 187
  %xn4 = add i32 %xm4, 11
  %ym4 = mul i32 %y4, 187
  %yn4 = add i32 %ym4, 7
  %a4 = and i32 %xn4, 64
  %c4 = icmp ne i32 %a4, 0
  br i1 %c4, label %b1, label %b3
b5:
  %x5 = phi i32 [%xn0, %b0], [%xn3, %b3]
  %y5 = phi i32 [%yn0, %b0], [%yn3, %b3]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %x0
  store i32 %x5, ptr addrspace(1) %p
  ret void
}
