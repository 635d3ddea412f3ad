; A driver's LDS is one array, aligned so that it starts at zero.
; llc: -mcpu=gfx1030
; count never: abs32
target triple = "amdgcn-mesa-mesa3d"
@shared = external addrspace(3) global [1024 x i8], align 65536
define amdgpu_cs void @count(i32 %bin, i32 %x) {
  %place = getelementptr i32, ptr addrspace(3) @shared, i32 %bin
  store i32 %x, ptr addrspace(3) %place
  ret void
}
