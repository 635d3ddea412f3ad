; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0

; Two arrays of each lane's own size do not overlap, and the space of the second is used again.
; run: --grid=3 u32[3] => 107,117,127
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %count = add i32 %id, 1
  %tens = mul i32 %id, 10
  %first = alloca i32, i32 %count, addrspace(5)
  %last = getelementptr i32, ptr addrspace(5) %first, i32 %id
  store volatile i32 %tens, ptr addrspace(5) %last
  %mark = call ptr addrspace(5) @llvm.stacksave()
  %second = alloca i32, i32 %count, align 64, addrspace(5)
  store volatile i32 7, ptr addrspace(5) %second
  %seven = load volatile i32, ptr addrspace(5) %second
  call void @llvm.stackrestore(ptr addrspace(5) %mark)
  %third = alloca i32, i32 %count, align 64, addrspace(5)
  %a = ptrtoint ptr addrspace(5) %second to i32
  %b = ptrtoint ptr addrspace(5) %third to i32
  %moved = sub i32 %a, %b
  %skew = urem i32 %b, 64
  %wrong = or i32 %moved, %skew
  %kept = load volatile i32, ptr addrspace(5) %last
  %sum = add i32 %kept, %seven
  %base = add i32 %wrong, 100
  %r = add i32 %sum, %base
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
