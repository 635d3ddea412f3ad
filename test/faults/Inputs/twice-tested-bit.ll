; A bit that is tested both ways gives opposite answers.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201 -O1
; run: --grid=1 u32[4] u32:8 u64:0 => 0,1,7,0
; run: --grid=1 u32[4] u32:7 u64:0x10000000000 => 7,0,0,1
; workaround: twice-tested-bit
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %flags, i64 %wide) {
  %bit = and i32 %flags, 8
  %clear = icmp eq i32 %bit, 0
  %set = icmp ne i32 %bit, 0
  %a = select i1 %clear, i32 7, i32 0
  store volatile i32 %a, ptr addrspace(1) %out
  %b = zext i1 %set to i32
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store volatile i32 %b, ptr addrspace(1) %second

  %wide.bit = and i64 %wide, 1099511627776
  %wide.clear = icmp eq i64 %wide.bit, 0
  %wide.set = icmp ne i64 %wide.bit, 0
  %c = select i1 %wide.clear, i32 7, i32 0
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  store volatile i32 %c, ptr addrspace(1) %third
  %d = zext i1 %wide.set to i32
  %fourth = getelementptr i32, ptr addrspace(1) %out, i32 3
  store volatile i32 %d, ptr addrspace(1) %fourth
  ret void
}
