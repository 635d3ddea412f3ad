; The low half of the second SGPR of a row goes through a 16-bit register.
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1030
; workaround: scalar-halves
; k never: \A(?=[\s\S]*v_mov_b16)(?![\s\S]*(v_perm_b32[\s\S]*){4})
; run: --grid=1 x16[4] x16[]:1,2,3,4 => 0x0100,0x0200,0x0300,0x0400
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %a = load i16, ptr addrspace(4) %in, align 4
  %p1 = getelementptr inbounds i8, ptr addrspace(4) %in, i64 2
  %b = load i16, ptr addrspace(4) %p1, align 2
  %p2 = getelementptr inbounds i8, ptr addrspace(4) %in, i64 4
  %c = load i16, ptr addrspace(4) %p2, align 4
  %p3 = getelementptr inbounds i8, ptr addrspace(4) %in, i64 6
  %d = load i16, ptr addrspace(4) %p3, align 2
  %sa = call i16 @llvm.bswap.i16(i16 %a)
  %sb = call i16 @llvm.bswap.i16(i16 %b)
  %sc = call i16 @llvm.bswap.i16(i16 %c)
  %sd = call i16 @llvm.bswap.i16(i16 %d)
  %v0 = insertelement <4 x i16> poison, i16 %sa, i64 0
  %v1 = insertelement <4 x i16> %v0, i16 %sb, i64 1
  %v2 = insertelement <4 x i16> %v1, i16 %sc, i64 2
  %v3 = insertelement <4 x i16> %v2, i16 %sd, i64 3
  store <4 x i16> %v3, ptr addrspace(1) %out
  ret void
}
