; A divergent index is tested by its bits, and only by those that are open.
; tuning: index-bits
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=any --grid=6 i32[6] i32[]:0,5,10,15,-1,-15 i32[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 => 1,6,11,16,16,2
; any never: (?s)(v_cmp.*){5}|v_and_b32 v\d+, 15
; run: --kernel=odd --grid=4 i32[4] i32[]:0,1,-2,-1 i32[]:1,2,3,4,5,6,7,8 => 6,2,6,2
; odd never: (?s)v_cndmask.*v_cndmask|v_lshl_add
; run: --kernel=compared --grid=4 i32[4] i32[]:0,1,-2,-1 => 7,9,7,9
; compared never: (?s)v_cndmask.*v_cndmask
; run: --kernel=set --grid=3 i32[12] i32[]:0,1,-1 => 1,0,3,4,1,2,3,0,1,2,3,0
; set never: (?s)(v_cndmask.*){3}
; run: --kernel=bits --grid=2 i32[20] i32[]:341,-342 => 3,0,3,0,3,0,3,0,3,0,0,3,0,3,0,3,0,3,0,3
; bits must: (?s)(v_cmp_class.*){9}
; run: --kernel=search --grid=8 i32[8] i32[]:-2147483648,-1,0,3,4,7,8,2147483647 => 10,10,10,25,30,45,45,45
; search never: (?s)(v_cmp.*){4}
; run: --kernel=unsigned_search --grid=8 i32[8] i32[]:-2147483648,-1,0,3,4,7,8,2147483647 => 45,45,10,25,30,45,45,45
; unsigned_search never: (?s)(v_cmp.*){4}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @any(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %all = load volatile <16 x i32>, ptr addrspace(1) %table
  %index = and i32 %x, 15
  %r = extractelement <16 x i32> %all, i32 %index
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @odd(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %table) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %all = load volatile <8 x i32>, ptr addrspace(1) %table
  %half = shl i32 %x, 2
  %sum = add i32 %half, 5
  %index = and i32 %sum, 7
  %r = extractelement <8 x i32> %all, i32 %index
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @compared(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %half = shl i32 %x, 2
  %sum = add i32 %half, 5
  %index = and i32 %sum, 7
  %fifth = icmp eq i32 %index, 5
  %high = select i1 %fifth, i32 7, i32 %x
  %is.low = icmp ult i32 %index, 4
  %r = select i1 %is.low, i32 9, i32 %high
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @set(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %even = shl i32 %x, 1
  %odd = or i32 %even, 1
  %index = and i32 %odd, 3
  %r = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 0, i32 %index
  %at = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %r, ptr addrspace(1) %at
  ret void
}

; Each of the low bits takes one compare. LLVM makes a truncation of the lowest.
define amdgpu_kernel void @bits(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %one = insertelement <10 x i32> poison, i32 %x, i32 0
  %each = shufflevector <10 x i32> %one, <10 x i32> poison, <10 x i32> zeroinitializer
  %alone = and <10 x i32> %each, <i32 1, i32 2, i32 4, i32 8, i32 16, i32 32, i32 64, i32 128, i32 256, i32 512>
  %is = icmp ne <10 x i32> %alone, zeroinitializer
  %parts = select <10 x i1> %is, <10 x i32> splat (i32 3), <10 x i32> zeroinitializer
  %at = getelementptr [10 x i32], ptr addrspace(1) %out, i32 %id
  store <10 x i32> %parts, ptr addrspace(1) %at, align 4
  ret void
}

define amdgpu_kernel void @search(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %below1 = icmp slt i32 %x, 1
  %at1 = select i1 %below1, i32 10, i32 15
  %below3 = icmp slt i32 %x, 3
  %at3 = select i1 %below3, i32 20, i32 25
  %below2 = icmp slt i32 %x, 2
  %at2 = select i1 %below2, i32 %at1, i32 %at3
  %below5 = icmp slt i32 %x, 5
  %at5 = select i1 %below5, i32 30, i32 35
  %below7 = icmp slt i32 %x, 7
  %at7 = select i1 %below7, i32 40, i32 45
  %below6 = icmp slt i32 %x, 6
  %at6 = select i1 %below6, i32 %at5, i32 %at7
  %below4 = icmp slt i32 %x, 4
  %at4 = select i1 %below4, i32 %at2, i32 %at6
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %at4, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @unsigned_search(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %below1 = icmp ult i32 %x, 1
  %at1 = select i1 %below1, i32 10, i32 15
  %below3 = icmp ult i32 %x, 3
  %at3 = select i1 %below3, i32 20, i32 25
  %below2 = icmp ult i32 %x, 2
  %at2 = select i1 %below2, i32 %at1, i32 %at3
  %below5 = icmp ult i32 %x, 5
  %at5 = select i1 %below5, i32 30, i32 35
  %below7 = icmp ult i32 %x, 7
  %at7 = select i1 %below7, i32 40, i32 45
  %below6 = icmp ult i32 %x, 6
  %at6 = select i1 %below6, i32 %at5, i32 %at7
  %below4 = icmp ult i32 %x, 4
  %at4 = select i1 %below4, i32 %at2, i32 %at6
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %at4, ptr addrspace(1) %at
  ret void
}
