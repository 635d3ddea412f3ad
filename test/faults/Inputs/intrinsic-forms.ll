; A ballot of 32 bits in wave64 has the low lanes. Pointers and booleans cross lanes as integers.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030 -mattr=+wavefrontsize64
; llc: -mcpu=gfx1100 -mattr=+wavefrontsize64
; llc: -mcpu=gfx1201 -mattr=+wavefrontsize64
; workaround: intrinsic-forms
; unproved
; run: --kernel=ballot --grid=64 x32[1] => 0xfffffff8
; run: --kernel=greatest --grid=5 i32[1] => 16
; run: --kernel=root --grid=1 f16[]:4,0,-0 => 0.5,65504,-65504
; scale must: v_div_scale_f32
; caller must: v_mov_b32_e32 v0, s30|v_dual_mov_b32 v0, s30
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @ballot(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is = icmp ugt i32 %id, 2
  %r = call i32 @llvm.amdgcn.ballot.i32(i1 %is)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @greatest(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) null, i32 %id
  %r = call ptr addrspace(3) @llvm.amdgcn.wave.reduce.umax(ptr addrspace(3) %own, i32 1)
  store ptr addrspace(3) %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @root(ptr addrspace(1) %data) {
  %all = load <3 x half>, ptr addrspace(1) %data, align 2
  %x = extractelement <3 x half> %all, i32 0
  %y = extractelement <3 x half> %all, i32 1
  %z = extractelement <3 x half> %all, i32 2
  %a = call half @llvm.amdgcn.rsq.clamp(half %x)
  %b = call half @llvm.amdgcn.rsq.clamp(half %y)
  %c = call half @llvm.amdgcn.rsq.clamp(half %z)
  %one = insertelement <3 x half> poison, half %a, i32 0
  %two = insertelement <3 x half> %one, half %b, i32 1
  %three = insertelement <3 x half> %two, half %c, i32 2
  store <3 x half> %three, ptr addrspace(1) %data, align 2
  ret void
}

define half @scale(half %x, half %y) {
  %both = call {half, i1} @llvm.amdgcn.div.scale(half %x, half %y, i1 true)
  %r = extractvalue {half, i1} %both, 0
  ret half %r
}

define i16 @whole(i16 %x) {
  %r = call i16 @llvm.amdgcn.strict.wqm(i16 %x)
  ret i16 %r
}

define i32 @cluster() {
  %r = call i32 @llvm.amdgcn.cluster.id.x()
  ret i32 %r
}

define ptr @caller() {
  %r = call ptr @llvm.returnaddress(i32 0)
  ret ptr %r
}
