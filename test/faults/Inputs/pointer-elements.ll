; Each element is cast from or to its two dwords in one step.
; workaround: pointer-elements
; llc: -mcpu=gfx1201
; run: u32[1] u32:1 u64:5 => 1
target triple = "amdgcn-amd-amdhsa"
define i1 @same(ptr addrspace(5) %table) noinline {
  %all = load <7 x ptr>, ptr addrspace(5) %table, align 8
  %first = extractelement <7 x ptr> %all, i64 0
  %second = extractelement <7 x ptr> %all, i64 1
  %same = icmp eq ptr %first, %second
  ret i1 %same
}
define void @clear(ptr addrspace(5) %table) {
  store <3 x ptr addrspace(1)> zeroinitializer, ptr addrspace(5) %table, align 1
  ret void
}
define amdgpu_kernel void @caller(ptr addrspace(1) %out, i32 %n, i64 %address) {
  %table = alloca [8 x i64], align 8, addrspace(5)
  %other = getelementptr i64, ptr addrspace(5) %table, i32 %n
  store i64 5, ptr addrspace(5) %table
  store i64 %address, ptr addrspace(5) %other
  %same = call i1 @same(ptr addrspace(5) %table)
  %number = zext i1 %same to i32
  store i32 %number, ptr addrspace(1) %out
  ret void
}
