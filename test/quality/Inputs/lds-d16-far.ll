; Halves that are loaded long before they are paired share a register.
; llc: -O3 -mcpu=gfx1201
; f must: (ds_load_u16_d16_hi[\s\S]*){8}
target triple = "amdgcn-amd-amdhsa"

define <16 x half> @f(ptr addrspace(3) %p) {
  %p0 = getelementptr i8, ptr addrspace(3) %p, i32 0
  %x0 = load half, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %p, i32 256
  %x1 = load half, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %p, i32 512
  %x2 = load half, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %p, i32 768
  %x3 = load half, ptr addrspace(3) %p3
  %p4 = getelementptr i8, ptr addrspace(3) %p, i32 1024
  %x4 = load half, ptr addrspace(3) %p4
  %p5 = getelementptr i8, ptr addrspace(3) %p, i32 1280
  %x5 = load half, ptr addrspace(3) %p5
  %p6 = getelementptr i8, ptr addrspace(3) %p, i32 1536
  %x6 = load half, ptr addrspace(3) %p6
  %p7 = getelementptr i8, ptr addrspace(3) %p, i32 1792
  %x7 = load half, ptr addrspace(3) %p7
  %p8 = getelementptr i8, ptr addrspace(3) %p, i32 2048
  %x8 = load half, ptr addrspace(3) %p8
  %p9 = getelementptr i8, ptr addrspace(3) %p, i32 2304
  %x9 = load half, ptr addrspace(3) %p9
  %p10 = getelementptr i8, ptr addrspace(3) %p, i32 2560
  %x10 = load half, ptr addrspace(3) %p10
  %p11 = getelementptr i8, ptr addrspace(3) %p, i32 2816
  %x11 = load half, ptr addrspace(3) %p11
  %p12 = getelementptr i8, ptr addrspace(3) %p, i32 3072
  %x12 = load half, ptr addrspace(3) %p12
  %p13 = getelementptr i8, ptr addrspace(3) %p, i32 3328
  %x13 = load half, ptr addrspace(3) %p13
  %p14 = getelementptr i8, ptr addrspace(3) %p, i32 3584
  %x14 = load half, ptr addrspace(3) %p14
  %p15 = getelementptr i8, ptr addrspace(3) %p, i32 3840
  %x15 = load half, ptr addrspace(3) %p15
  %v0 = insertelement <16 x half> poison, half %x0, i32 0
  %v1 = insertelement <16 x half> %v0, half %x1, i32 1
  %v2 = insertelement <16 x half> %v1, half %x2, i32 2
  %v3 = insertelement <16 x half> %v2, half %x3, i32 3
  %v4 = insertelement <16 x half> %v3, half %x4, i32 4
  %v5 = insertelement <16 x half> %v4, half %x5, i32 5
  %v6 = insertelement <16 x half> %v5, half %x6, i32 6
  %v7 = insertelement <16 x half> %v6, half %x7, i32 7
  %v8 = insertelement <16 x half> %v7, half %x8, i32 8
  %v9 = insertelement <16 x half> %v8, half %x9, i32 9
  %v10 = insertelement <16 x half> %v9, half %x10, i32 10
  %v11 = insertelement <16 x half> %v10, half %x11, i32 11
  %v12 = insertelement <16 x half> %v11, half %x12, i32 12
  %v13 = insertelement <16 x half> %v12, half %x13, i32 13
  %v14 = insertelement <16 x half> %v13, half %x14, i32 14
  %v15 = insertelement <16 x half> %v14, half %x15, i32 15
  ret <16 x half> %v15
}
