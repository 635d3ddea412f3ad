; Rules that read a value twice, also where it is an element of a vector.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=median --grid=8 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 5,5,1,0,7,2,3,2
; median must: v_med3_i32
; median never: v_m(in|ax)
; run: --kernel=medians --grid=4 i32[8] i32[]:5,3,9,3,5,5,-1,1,1,0,0,0,7,7,-1,2,1,2,-2147483648,3,3,1,2,2 => 5,3,1,0,7,2,3,2
; medians never: v_m(in|ax)
; run: --kernel=distance --grid=6 i32[6] i32[]:5,3,3,5,-1,1,0,-1,7,7,-2147483648,2147483647 => 2,2,-2,-1,0,1
; distance must: v_sad_u32
; run: --kernel=half_distance --grid=5 i16[5] i16[]:5,3,3,5,-1,1,7,7,-32768,32767 => 10,6,-2,0,-32768
; half_distance never: v_cmp
; run: --kernel=bits --grid=2 i8[16] i8[]:-123,-50,23,96,-87,-14,59,-124,-51,22,95,-88,-15,58,-125,-52,21,94,-89,-16,57,-126,-53,20,93,-90,-17,56,-127,-54,19,92,-91,-18,55,-128,-55,18,91,-92,-19,54,127,-56,17,90,-93,-20 => -123,-106,23,-96,-79,114,-77,-124,-75,-90,-73,-80,-127,-110,19,-76
; bits must: v_bfi_b32
; bits never: v_xor
; run: --kernel=joined_halves --grid=2 i32[4] i16[]:0,1,-1,32767,-32768,255,256,-4097 => 65535,98303,-2147483392,16773119
; joined_halves never: v_bfe_i32 v\d+, v\d+, 0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @median(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %l = call i32 @llvm.smin(i32 %a, i32 %b)
  %h = call i32 @llvm.smax(i32 %a, i32 %b)
  %m = call i32 @llvm.smax(i32 %l, i32 %c)
  %r = call i32 @llvm.smin(i32 %h, i32 %m)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @medians(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x <2 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile <2 x i32>, ptr addrspace(1) %pa
  %pb = getelementptr [3 x <2 x i32>], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile <2 x i32>, ptr addrspace(1) %pb
  %pc = getelementptr [3 x <2 x i32>], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile <2 x i32>, ptr addrspace(1) %pc
  %l = call <2 x i32> @llvm.umin(<2 x i32> %a, <2 x i32> %b)
  %h = call <2 x i32> @llvm.umax(<2 x i32> %a, <2 x i32> %b)
  %m = call <2 x i32> @llvm.umax(<2 x i32> %l, <2 x i32> %c)
  %r = call <2 x i32> @llvm.umin(<2 x i32> %h, <2 x i32> %m)
  %at = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @distance(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %p = icmp uge i32 %a, %b
  %x = sub nuw i32 %a, %b
  %y = sub nuw i32 %b, %a
  %r = select i1 %p, i32 %x, i32 %y
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @half_distance(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i16], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i16, ptr addrspace(1) %pb
  %p = icmp slt i16 %a, %b
  %x = sub i16 %a, %b
  %y = sub i16 %b, %a
  %s = select i1 %p, i16 %y, i16 %x
  %r = mul i16 %s, %a
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @bits(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x <8 x i8>], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile <8 x i8>, ptr addrspace(1) %pa
  %pb = getelementptr [3 x <8 x i8>], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile <8 x i8>, ptr addrspace(1) %pb
  %pc = getelementptr [3 x <8 x i8>], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile <8 x i8>, ptr addrspace(1) %pc
  %x = xor <8 x i8> %b, %a
  %y = and <8 x i8> %c, %x
  %r = xor <8 x i8> %y, %a
  %at = getelementptr <8 x i8>, ptr addrspace(1) %out, i32 %id
  store <8 x i8> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @joined_halves(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x <2 x i16>], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile <2 x i16>, ptr addrspace(1) %pa
  %pb = getelementptr [2 x <2 x i16>], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile <2 x i16>, ptr addrspace(1) %pb
  %x = sext <2 x i16> %a to <2 x i32>
  %y = zext <2 x i16> %b to <2 x i32>
  %s = shl <2 x i32> %x, splat (i32 16)
  %r = or <2 x i32> %s, %y
  %at = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %r, ptr addrspace(1) %at
  ret void
}
