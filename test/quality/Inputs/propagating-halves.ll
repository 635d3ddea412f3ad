; Three halves in one such maximum.
; llc: -mcpu=gfx1201
; llc: -mcpu=gfx1201 -mattr=+real-true16
; run: --kernel=three --grid=8 i16[8] i16[]:15360,16384,16896,0,-32768,-32768,-32768,-32768,0,-1024,-15360,-1024,31744,15360,16384,32256,15360,16384,15360,32256,16384,15360,16384,32256 => 16896,0,0,-15360,31744,32256,32256,32256
; three must: v_maximum3_f16
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @three(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i16], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i16, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i16], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i16, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i16], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i16, ptr addrspace(1) %pc
  %aa = bitcast i16 %a to half
  %bb = bitcast i16 %b to half
  %cc = bitcast i16 %c to half
  %m2 = call half @llvm.maximum(half %aa, half %bb)
  %m3 = call half @llvm.maximum(half %cc, half %m2)
  %r = bitcast half %m3 to i16
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}
