; Whole aggregates with an odd integer or vector go through memory, a phi and a select.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030 -O0
; workaround: odd-vectors
; run: --kernel=k --grid=1 i32[4] i32[64]:7 i32[64]:9 i32:0 => 7,7,7,0
; run: --kernel=k --grid=1 i32[4] i32[64]:7 i32[64]:9 i32:1 => 9,9,9,0
target triple = "amdgcn-amd-amdhsa"

%odd = type <{i32, [1 x i600], [1 x <40 x i24>]}>

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %first, ptr addrspace(1) %second, i32 %which) {
entry:
  %x = load %odd, ptr addrspace(1) %first, align 4
  %is = icmp ne i32 %which, 0
  br i1 %is, label %other, label %join

other:
  %y = load volatile %odd, ptr addrspace(1) %second, align 4
  br label %join

join:
  %z = phi %odd [%x, %entry], [%y, %other]
  %chosen = select i1 %is, %odd %z, %odd %x
  store volatile %odd %chosen, ptr addrspace(1) %second, align 4
  %head = extractvalue %odd %chosen, 0
  %long = extractvalue %odd %chosen, 1, 0
  %high = lshr i600 %long, 544
  %dword = trunc i600 %high to i32
  %vector = extractvalue %odd %chosen, 2, 0
  %element = extractelement <40 x i24> %vector, i32 36
  %wide = zext i24 %element to i32
  %one = insertelement <3 x i32> poison, i32 %head, i32 0
  %two = insertelement <3 x i32> %one, i32 %dword, i32 1
  %three = insertelement <3 x i32> %two, i32 %wide, i32 2
  store <3 x i32> %three, ptr addrspace(1) %out, align 4
  ret void
}
