; Tests of a float's bits, as software rounds it.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=special --grid=10 i32[10] i32[]:0,1,0x7f800000,0x7f800001,0xff810000,0x7f7fffff,0x007fffff,0x80000000,0x00800000,0xffffffff => 9,9,2139095040,2139095041,-8323072,9,9,9,9,-1
; special never: v_and_b32.*0x7f800000
; run: --kernel=not_tiny --grid=10 i32[10] i32[]:0,1,0x7f800000,0x7f800001,0xff810000,0x7f7fffff,0x007fffff,0x80000000,0x00800000,0xffffffff => 9,9,2139095040,2139095041,-8323072,2139095039,9,9,8388608,-1
; not_tiny never: v_and_b32.*0x7f800000
; run: --kernel=low_half --grid=10 i32[10] i32[]:0,1,0x7f800000,0x7f800001,0xff810000,0x7f7fffff,0x007fffff,0x80000000,0x00800000,0xffffffff => 0,9,2139095040,9,-8323072,9,9,-2147483648,8388608,9
; low_half must: v_cmp_.._u16
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @special(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %e = and i32 %a, u0x7f800000
  %f = icmp eq i32 %e, u0x7f800000
  %r = select i1 %f, i32 %a, i32 9
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @not_tiny(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %e = and i32 %a, u0x7f800000
  %f = icmp ne i32 %e, 0
  %r = select i1 %f, i32 %a, i32 9
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @low_half(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %pa
  %e = and i32 %a, 65535
  %f = icmp eq i32 %e, 0
  %r = select i1 %f, i32 %a, i32 9
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
