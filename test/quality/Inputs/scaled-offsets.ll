; gfx1250 counts an offset in elements, and takes a scalar base for a flat access.
; llc: -mcpu=gfx1250
; run: --kernel=gather --grid=4 i64[4] i32[]:-2,1,0,-1 i64[]:10,20,30,40 => 10,40,30,20
; gather never: v_lshlrev|v_mad
; run: --kernel=triples --grid=2 i32[2] i32[]:-1,0 i32[]:1,2,3,40,50,60 => 6,150
; triples must: global_load_b96 .* scale_offset
; run: --kernel=flat --grid=3 i32[]:1,2,3,4 => 1,4,6,8
; flat must: flat_load_b32 v\d+, v\d+, s\[.* offset:4 scale_offset
; run: --kernel=far_flat --grid=1 i32[]:7,0 => 7,7
; far_flat never: , 0x1000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @gather(ptr addrspace(1) %out, ptr addrspace(1) %indices, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pi = getelementptr i32, ptr addrspace(1) %indices, i32 %id
  %i = load i32, ptr addrspace(1) %pi
  %middle = getelementptr i64, ptr addrspace(1) %in, i32 2
  %p = getelementptr i64, ptr addrspace(1) %middle, i32 %i
  %r = load i64, ptr addrspace(1) %p
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @triples(ptr addrspace(1) %out, ptr addrspace(1) %indices, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pi = getelementptr i32, ptr addrspace(1) %indices, i32 %id
  %i = load i32, ptr addrspace(1) %pi
  %middle = getelementptr [3 x i32], ptr addrspace(1) %in, i32 1
  %p = getelementptr [3 x i32], ptr addrspace(1) %middle, i32 %i
  %v = load <3 x i32>, ptr addrspace(1) %p, align 4
  %r = call i32 @llvm.vector.reduce.add(<3 x i32> %v)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define internal void @twice(ptr inreg %data, i32 %id) alwaysinline {
  %own = getelementptr inbounds i32, ptr %data, i32 %id
  %p = getelementptr inbounds i32, ptr %own, i32 1
  %v = load volatile i32, ptr %p
  %r = shl i32 %v, 1
  store volatile i32 %r, ptr %p
  ret void
}

define amdgpu_kernel void @flat(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %any = addrspacecast ptr addrspace(1) %data to ptr
  call void @twice(ptr inreg %any, i32 %id)
  ret void
}

define internal void @copy(ptr %far) alwaysinline {
  %p = getelementptr i8, ptr %far, i64 -16777216
  %v = load i32, ptr %p
  %q = getelementptr i8, ptr %p, i64 4
  store i32 %v, ptr %q
  ret void
}

define amdgpu_kernel void @far_flat(ptr addrspace(1) %data) {
  %far = getelementptr i8, ptr addrspace(1) %data, i64 16777216
  %any = addrspacecast ptr addrspace(1) %far to ptr
  call void @copy(ptr %any)
  ret void
}
