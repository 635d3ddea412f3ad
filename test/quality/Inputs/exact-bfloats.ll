; An extremum of bfloats, or a whole number next to one, needs no rounding.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1100
; run: --kernel=floor --grid=12 i16[12] i16[]:0,-32768,1,-32767,16255,-16448,17151,-15617,17153,32639,32640,-128 => 0,-32768,0,-16512,0,-16384,17150,-15616,17153,32639,32640,-128
; floor never: 0x7fff
; run: --kernel=ceil --grid=12 i16[12] i16[]:0,-32768,1,-32767,16255,-16448,17151,-15617,17153,32639,32640,-128 => 0,-32768,16256,-32768,16256,-16512,17152,-15618,17153,32639,32640,-128
; ceil never: 0x7fff
; run: --kernel=roundeven --grid=12 i16[12] i16[]:0,-32768,1,-32767,16255,-16448,17151,-15617,17153,32639,32640,-128 => 0,-32768,0,-32768,16256,-16384,17152,-15616,17153,32639,32640,-128
; roundeven never: 0x7fff
; run: --kernel=larger --grid=13 i16[13] i16[]:0,-128,-32768,32640,1,32639,-32767,17153,16255,-15617,-16448,17151,17151,-16448,-15617,16255,17153,-32767,32639,1,32640,-32768,-128,0,32704,-15617 => 0,32640,32639,17153,16255,17151,17151,16255,17153,32639,32640,0,-15617
; larger never: 0x7fff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @floor(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %x = bitcast i16 %a to bfloat
  %y = call bfloat @llvm.floor(bfloat %x)
  %r = bitcast bfloat %y to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @ceil(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %x = bitcast i16 %a to bfloat
  %y = call bfloat @llvm.ceil(bfloat %x)
  %r = bitcast bfloat %y to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @roundeven(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %x = bitcast i16 %a to bfloat
  %y = call bfloat @llvm.roundeven(bfloat %x)
  %r = bitcast bfloat %y to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @larger(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i16], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i16, ptr addrspace(1) %pb
  %x = bitcast i16 %a to bfloat
  %y = bitcast i16 %b to bfloat
  %m = call bfloat @llvm.maxnum(bfloat %x, bfloat %y)
  %r = bitcast bfloat %m to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}
