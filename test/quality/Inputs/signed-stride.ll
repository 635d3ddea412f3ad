; A stride of 64 bits times a signed index takes two multiplies, and a shifted index one.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=product --grid=5 i64[5] i64[]:3,-2,4294967295,-1,-2147483648,2147483647,-81985529216486896,-2147483648,6442450944,7 => -6,-4294967295,-4611686016279904256,-4263247519410028544,45097156608
; product never: v_ashrrev
; run: --kernel=sum --grid=5 i64[5] i64[]:3,-2,4294967295,-1,-2147483648,2147483647,-81985529216486896,-2147483648,6442450944,7 => -8,-4294967296,-4611686014132420609,-4263247521557512192,45097156615
; sum never: v_ashrrev|v_add_co
; run: --kernel=scaled --grid=5 i64[5] i64[]:3,-2,4294967295,-1,-2147483648,2147483647,-81985529216486896,-2147483648,6442450944,7 => -131069,4294901759,140735340806144,-82126266704842224,6442909696
; scaled never: v_lshlrev_b64
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @product(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i64, ptr addrspace(1) %pb
  %t = trunc i64 %b to i32
  %x = sext i32 %t to i64
  %r = mul i64 %a, %x
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @sum(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i64, ptr addrspace(1) %pb
  %t = trunc i64 %b to i32
  %x = sext i32 %t to i64
  %m = mul i64 %a, %x
  %r = add i64 %m, %b
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @scaled(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i64, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i64], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i64, ptr addrspace(1) %pb
  %t = trunc i64 %b to i32
  %x = sext i32 %t to i64
  %m = shl i64 %x, 16
  %r = add i64 %m, %a
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}
