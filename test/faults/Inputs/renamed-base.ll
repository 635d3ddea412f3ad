; The parts of a vector get new names, and its undefined first element does not.
; workaround: undefined-base
; unproved
; llc: -mcpu=gfx600
; run: u16[16] u16[]:10,11,12,13,14,15,16,17,18,0,0,0,0,0,0,0 u32:3 u32:1 => 15,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %index, i32 %loads) {
start:
  %first = load <9 x i16>, ptr addrspace(1) %out
  %c = icmp ne i32 %loads, 0
  br i1 %c, label %load, label %join
load:
  %second = load volatile <9 x i16>, ptr addrspace(1) %in
  br label %join
join:
  %short = phi <9 x i16> [ %first, %start ], [ %second, %load ]
  %long = shufflevector <9 x i16> %short, <9 x i16> zeroinitializer, <32 x i32> <i32 poison, i32 poison, i32 8, i32 5, i32 poison, i32 poison, i32 poison, i32 poison, i32 6, i32 poison, i32 poison, i32 poison, i32 poison, i32 3, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 3, i32 poison, i32 poison>
  %r = extractelement <32 x i16> %long, i32 %index
  store i16 %r, ptr addrspace(1) %out
  ret void
}
