; A dividend that was a dword needs no branch for small operands.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; tuning: long-divisions
; run: --kernel=signed --grid=9 i64[9] i64[]:7,3,-7,3,7,-3,-2147483648,1,-1,4294967296,4294967295,4294967295,5,-4294967297,2147483647,-1,-5,9223372036854775807 => 2,-2,-2,-2147483648,0,0,0,-2147483647,0
; signed never: exec
; run: --kernel=remainder --grid=9 i64[9] i64[]:7,3,-7,3,7,-3,-2147483648,1,-1,4294967296,4294967295,4294967295,5,-4294967297,2147483647,-1,-5,9223372036854775807 => 1,0,1,0,4294967295,0,5,0,4294967291
; remainder never: exec
; run: --kernel=uniform_unsigned --grid=9 --group=1 i64[9] i64[]:7,3,-7,3,7,-3,-2147483648,1,-1,4294967296,4294967295,4294967295,5,-4294967297,2147483647,-1,-5,9223372036854775807 => 2,1431655763,0,2147483648,0,1,0,0,0
; uniform_unsigned never: s_cbranch
; run: --kernel=negative --grid=9 i64[9] i64[]:7,3,-7,3,7,-3,-2147483648,1,-1,4294967296,4294967295,4294967295,5,-4294967297,2147483647,-1,-5,9223372036854775807 => 2,6148914691236517203,0,-2147483648,4294967295,4294967297,0,0,1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @signed(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i64, ptr addrspace(1) %pb
  %t = trunc i64 %a to i32
  %x = sext i32 %t to i64
  %r = sdiv i64 %x, %b
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @remainder(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i64, ptr addrspace(1) %pb
  %t = trunc i64 %a to i32
  %x = zext i32 %t to i64
  %r = srem i64 %x, %b
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform_unsigned(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr [2 x i64], ptr addrspace(4) %in, i32 %id, i32 0
  %a = load i64, ptr addrspace(4) %pa
  %pb = getelementptr [2 x i64], ptr addrspace(4) %in, i32 %id, i32 1
  %b = load i64, ptr addrspace(4) %pb
  %t = trunc i64 %a to i32
  %x = zext i32 %t to i64
  %r = udiv i64 %x, %b
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @negative(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i64, ptr addrspace(1) %pb
  %t = trunc i64 %a to i32
  %x = sext i32 %t to i64
  %r = udiv i64 %x, %b
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}
