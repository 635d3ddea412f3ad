; Private atomics for which gfx1250 has no flat instruction.
; llc: -mcpu=gfx1250
; run: --grid=1 u32[3] u32:1 => 86,305441912,4278190080
; workaround: missing-atomics
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %i) {
  %slot = alloca [2 x i32], addrspace(5)
  %next = getelementptr i32, ptr addrspace(5) %slot, i32 1
  store volatile i32 u0x12345678, ptr addrspace(5) %slot
  store volatile i32 u0x00ffffff, ptr addrspace(5) %next
  %byte = getelementptr i8, ptr addrspace(5) %slot, i32 %i
  %old = atomicrmw xchg ptr addrspace(5) %byte, i8 u0xac monotonic
  %was = atomicrmw nand ptr addrspace(5) %next, i32 -1 monotonic
  %a = zext i8 %old to i32
  %b = load volatile i32, ptr addrspace(5) %slot
  %c = load volatile i32, ptr addrspace(5) %next
  %ra = insertelement <3 x i32> poison, i32 %a, i32 0
  %rb = insertelement <3 x i32> %ra, i32 %b, i32 1
  %rc = insertelement <3 x i32> %rb, i32 %c, i32 2
  store <3 x i32> %rc, ptr addrspace(1) %out, align 4
  ret void
}
