; A choice between a constant and a high half needs no shift before its store.
; llc: -mcpu=gfx942
; chosen must: global_store_short_d16_hi
; chosen never: v_lshrrev
; run: --grid=3 x16[3] x32[]:0x3f80ffff,0x7fc00000,0xffff0000 => 0x3f80,0x7fff,0x7fff
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @chosen(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x = load float, ptr addrspace(1) %from
  %bits = bitcast float %x to i32
  %shifted = lshr i32 %bits, 16
  %high = trunc i32 %shifted to i16
  %nan = fcmp uno float %x, 0.0
  %r = select i1 %nan, i16 32767, i16 %high
  %to = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %to
  ret void
}
