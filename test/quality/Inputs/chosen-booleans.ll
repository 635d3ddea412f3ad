; Booleans stay lane masks through a select, and a choice of wide constants needs no arithmetic.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=of_three --grid=4 i32[4] i32[]:1,1,0,1,0,1,0,1,0,-1,0,1 => 1,77,77,-1
; of_three never: (?s)v_cndmask.*v_cndmask
; run: --kernel=pairs --grid=4 i64[4] i64[]:1,1,-1,-1,0,-1,4294967296,4294967297,-1,0,0,-1 => 4294967295,-1,-4294967296,0
; pairs never: (?s)(v_(dual_)?cndmask.*){3}
; run: --kernel=power --grid=2 i64[2] i32[]:0,-2147483648 => 1099511627776,0
; power never: v_lshl(rev)?_b64 .*40
; run: --kernel=above --grid=2 i64[2] i32[]:0,-2147483648 => 8,7
; above never: v_add\S* .*\b7\b
; run: --kernel=below --grid=2 i64[2] i32[]:0,-2147483648 => 6,7
; below never: v_add\S* .*\b7\b
; run: --kernel=half_below --grid=2 i16[2] i32[]:0,-2147483648 => 6,7
; half_below never: v_add\S*16
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @of_three(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = icmp sgt i32 %a, 0
  %y = icmp sgt i32 %b, 0
  %z = icmp sgt i32 %c, 0
  %s = select i1 %x, i1 %y, i1 %z
  %r = select i1 %s, i32 %a, i32 77
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @pairs(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i64], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i64, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i64], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i64, ptr addrspace(1) %pc
  %u = bitcast i64 %a to <2 x i32>
  %v = bitcast i64 %b to <2 x i32>
  %x = icmp sgt <2 x i32> %u, zeroinitializer
  %y = icmp sgt <2 x i32> %v, zeroinitializer
  %z = icmp ugt <2 x i32> %u, %v
  %f = freeze <2 x i1> %z
  %s = select <2 x i1> %x, <2 x i1> %y, <2 x i1> %f
  %w = bitcast i64 %c to <2 x i32>
  %t = select <2 x i1> %s, <2 x i32> %w, <2 x i32> zeroinitializer
  %r = bitcast <2 x i32> %t to i64
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @power(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %x = icmp eq i32 %a, 0
  %r = select i1 %x, i64 1099511627776, i64 0
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @above(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %x = icmp eq i32 %a, 0
  %r = select i1 %x, i64 8, i64 7
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @below(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %x = icmp eq i32 %a, 0
  %r = select i1 %x, i64 6, i64 7
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @half_below(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %x = icmp eq i32 %a, 0
  %r = select i1 %x, i16 6, i16 7
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}
