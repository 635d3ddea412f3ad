; Integers of 128 bits are extended, compared and scaled by halves.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; run: --kernel=less --grid=8 i64[16] i64[]:0,0,0,0,-1,-1,0,0,-9223372036854775808,0,1,0,0,1,-1,0,-1,9223372036854775807,1,0,0,-9223372036854775808,-1,-1,0,-9223372036854775808,1,0,-5,-1,0,-1 => 0,0,-1,-1,0,0,0,0,0,0,-1,-1,-1,-1,0,0
; less never: (?s)(v_cndmask.*){2}
; run: --kernel=below --grid=8 i64[16] i64[]:0,0,0,0,-1,-1,0,0,-9223372036854775808,0,1,0,0,1,-1,0,-1,9223372036854775807,1,0,0,-9223372036854775808,-1,-1,0,-9223372036854775808,1,0,-5,-1,0,-1 => 1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0
; below never: (?s)(v_cmp.*){2}
; run: --kernel=small --grid=8 i64[16] i64[]:0,0,0,0,-1,-1,0,0,-9223372036854775808,0,1,0,0,1,-1,0,-1,9223372036854775807,1,0,0,-9223372036854775808,-1,-1,0,-9223372036854775808,1,0,-5,-1,0,-1 => 1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0
; small never: (?s)(v_cndmask.*){2}
; run: --kernel=greater --grid=8 i64[16] i64[]:0,0,0,0,-1,-1,0,0,-9223372036854775808,0,1,0,0,1,-1,0,-1,9223372036854775807,1,0,0,-9223372036854775808,-1,-1,0,-9223372036854775808,1,0,-5,-1,0,-1 => 0,0,-1,-1,-9223372036854775808,0,0,1,-1,9223372036854775807,-1,-1,0,-9223372036854775808,-5,-1
; greater never: (?s)(v_cmp.*){4}
; run: --kernel=saturated --grid=8 i64[16] i64[]:0,0,0,0,-1,-1,0,0,-9223372036854775808,0,1,0,0,1,-1,0,-1,9223372036854775807,1,0,0,-9223372036854775808,-1,-1,0,-9223372036854775808,1,0,-5,-1,0,-1 => 0,0,-1,-1,-9223372036854775807,0,-1,1,-1,9223372036854775807,0,-9223372036854775808,1,-9223372036854775808,-5,-2
; run: --kernel=difference --grid=8 i64[16] i64[]:0,0,0,0,-1,-1,0,0,-9223372036854775808,0,1,0,0,1,-1,0,-1,9223372036854775807,1,0,0,-9223372036854775808,-1,-1,0,-9223372036854775808,1,0,-5,-1,0,-1 => 0,0,-1,-1,9223372036854775807,0,1,0,-2,9223372036854775807,1,-9223372036854775808,0,-9223372036854775808,-5,0
; run: --kernel=scaled --grid=8 i64[16] i64[]:0,0,0,0,-1,-1,0,0,-9223372036854775808,0,1,0,0,1,-1,0,-1,9223372036854775807,1,0,0,-9223372036854775808,-1,-1,0,-9223372036854775808,1,0,-5,-1,0,-1 => 0,0,8,0,0,-4,0,-8,8,0,0,0,0,0,40,0
; scaled never: v_m(ul|ad)
; run: --kernel=scaled_half --grid=8 i64[16] i64[]:0,0,0,0,-1,-1,0,0,-9223372036854775808,0,1,0,0,1,-1,0,-1,9223372036854775807,1,0,0,-9223372036854775808,-1,-1,0,-9223372036854775808,1,0,-5,-1,0,-1 => 0,0,4,0,0,0,0,0,4,0,0,0,0,0,20,0
; scaled_half never: v_m(ul|ad)
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @less(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr [2 x i128], ptr addrspace(1) %in, i32 %id, i32 0
  %x = load volatile i128, ptr addrspace(1) %px
  %py = getelementptr i128, ptr addrspace(1) %px, i32 1
  %y = load i128, ptr addrspace(1) %py
  %c = icmp slt i128 %x, %y
  %r = sext i1 %c to i128
  %to = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @below(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr [2 x i128], ptr addrspace(1) %in, i32 %id, i32 0
  %x = load volatile i128, ptr addrspace(1) %px
  %c = icmp ult i128 %x, 18446744073709551616
  %r = zext i1 %c to i128
  %to = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @small(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr [2 x i128], ptr addrspace(1) %in, i32 %id, i32 0
  %x = load volatile i128, ptr addrspace(1) %px
  %c = icmp ule i128 %x, 5
  %r = zext i1 %c to i128
  %to = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @greater(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr [2 x i128], ptr addrspace(1) %in, i32 %id, i32 0
  %x = load volatile i128, ptr addrspace(1) %px
  %py = getelementptr i128, ptr addrspace(1) %px, i32 1
  %y = load i128, ptr addrspace(1) %py
  %r = call i128 @llvm.umax(i128 %x, i128 %y)
  %to = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @saturated(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr [2 x i128], ptr addrspace(1) %in, i32 %id, i32 0
  %x = load volatile i128, ptr addrspace(1) %px
  %py = getelementptr i128, ptr addrspace(1) %px, i32 1
  %y = load i128, ptr addrspace(1) %py
  %r = call i128 @llvm.sadd.sat(i128 %x, i128 %y)
  %to = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @difference(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr [2 x i128], ptr addrspace(1) %in, i32 %id, i32 0
  %x = load volatile i128, ptr addrspace(1) %px
  %py = getelementptr i128, ptr addrspace(1) %px, i32 1
  %y = load i128, ptr addrspace(1) %py
  %r = call i128 @llvm.ssub.sat(i128 %x, i128 %y)
  %to = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @scaled(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr [2 x i128], ptr addrspace(1) %in, i32 %id, i32 0
  %x = load volatile i128, ptr addrspace(1) %px
  %r = mul i128 %x, -8
  %to = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %to
  ret void
}

define amdgpu_kernel void @scaled_half(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr [2 x i128], ptr addrspace(1) %in, i32 %id, i32 0
  %x = load volatile i128, ptr addrspace(1) %px
  %h = trunc i128 %x to i64
  %p = mul i64 %h, -4
  %r = zext i64 %p to i128
  %to = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %to
  ret void
}
