; A field of a field has its own sign, and the same field twice is not the field.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=low_byte --grid=2 i32[2] i32[]:-2121096268,1,1904390916,0 => 145,130
; run: --kernel=twice --grid=2 i32[2] i32[]:-2121096268,1,1904390916,0 => 65534,0
; workaround: sdwa-sources
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @low_byte(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %h = ashr i32 %a, 16
  %f = freeze i32 %h
  %t = trunc i32 %f to i8
  %z = zext i8 %t to i32
  %r = sub i32 %z, %b
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @twice(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %h = ashr i32 %a, 16
  %f = freeze i32 %h
  %z = lshr i32 %f, 16
  %r = sub i32 %z, %b
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
