; LLVM joins four operations into a truth table, and takes the one of 16 bits for a pair.
; llc: -mcpu=gfx950
; llc: -mcpu=gfx950 -O0
; llc: -mcpu=gfx1250
; k never: v_bitop3_b16
; run: x16[]:1,2,0x10,0x20,0x100,0x200 => 0x0112,0x0224,0x0010,0x0020,0x0100,0x0200
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %second = getelementptr i32, ptr addrspace(1) %first, i32 1
  %third = getelementptr i32, ptr addrspace(1) %first, i32 2
  %a = load <2 x i16>, ptr addrspace(1) %first
  %b = load <2 x i16>, ptr addrspace(1) %second
  %c = load <2 x i16>, ptr addrspace(1) %third
  %twice = add <2 x i16> %a, %a
  %sum = add <2 x i16> %b, %c
  %x = or <2 x i16> %twice, %sum
  %y = xor <2 x i16> %x, %sum
  %z = or <2 x i16> %y, %twice
  %r = xor <2 x i16> %z, %sum
  store <2 x i16> %r, ptr addrspace(1) %first
  ret void
}
