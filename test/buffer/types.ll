; RUN: %select -mcpu=gfx950 %s | FileCheck %s --implicit-check-not=buffer_

target triple = "amdgcn-amd-amdpal"

; Every piece keeps the policy, and no piece writes an extra byte.
; CHECK-LABEL: odd_bytes:
; CHECK: buffer_store_dwordx4 {{.*}} offen sc0 nt
; CHECK: buffer_store_dword {{.*}} offen offset:16 sc0 nt
; CHECK: buffer_store_short {{.*}} offen offset:20 sc0 nt
; CHECK: buffer_store_byte_d16_hi {{.*}} offen offset:22 sc0 nt
define amdgpu_ps void @odd_bytes(<4 x i32> inreg %rsrc, i32 %x, i184 %v) {
  call void @llvm.amdgcn.raw.buffer.store(i184 %v, <4 x i32> %rsrc, i32 %x, i32 0, i32 3)
  ret void
}

; CHECK-LABEL: three_bfloats:
; CHECK-DAG: buffer_load_dword {{.*}} 0{{$}}
; CHECK-DAG: buffer_load_ushort {{.*}} offset:4
define <3 x bfloat> @three_bfloats(<4 x i32> inreg %rsrc) {
  %v = call <3 x bfloat> @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ret <3 x bfloat> %v
}

; CHECK-LABEL: signed_byte:
; CHECK: buffer_load_sbyte v0
; CHECK-NEXT: s_waitcnt
; CHECK-NEXT: s_setpc
define i32 @signed_byte(<4 x i32> inreg %rsrc) {
  %v = call i8 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  %wide = sext i8 %v to i32
  ret i32 %wide
}

; CHECK-LABEL: with_format:
; CHECK: tbuffer_load_format_d16_xyz v[0:1], off, {{.*}} format:[BUF_DATA_FORMAT_10_11_11,BUF_NUM_FORMAT_SNORM]
define <3 x half> @with_format(<4 x i32> inreg %rsrc) {
  %v = call <3 x half> @llvm.amdgcn.raw.tbuffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 22, i32 0)
  ret <3 x half> %v
}

; CHECK-LABEL: packed_adds:
; CHECK: buffer_atomic_pk_add_f16 v0, off, s[0:3], 0{{$}}
; CHECK: buffer_atomic_pk_add_bf16 v1, off, s[0:3], 0 offset:4 sc0
define <2 x bfloat> @packed_adds(<4 x i32> inreg %rsrc, <2 x half> %a, <2 x bfloat> %b) {
  call <2 x half> @llvm.amdgcn.raw.buffer.atomic.fadd(<2 x half> %a, <4 x i32> %rsrc, i32 0, i32 0, i32 0)
  %old = call <2 x bfloat> @llvm.amdgcn.raw.buffer.atomic.fadd(<2 x bfloat> %b, <4 x i32> %rsrc, i32 4, i32 0, i32 0)
  ret <2 x bfloat> %old
}

; The instruction adds its immediate to the LDS address too, so nothing folds into it.
; CHECK-LABEL: to_lds:
; CHECK-DAG: s_mov_b32 m0, s4
; CHECK-DAG: v_add_u32_e32 v0, 16, v0
; CHECK: buffer_load_dwordx4 v0, s[0:3], 0 offen offset:8 lds
define amdgpu_ps void @to_lds(<4 x i32> inreg %rsrc, ptr addrspace(3) inreg %lds, i32 %x) {
  %sum = add nuw i32 %x, 16
  call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> %rsrc, ptr addrspace(3) %lds, i32 16, i32 %sum, i32 0, i32 8, i32 0)
  ret void
}

; CHECK-LABEL: made_resource:
; CHECK-DAG: s_and_b32 [[HIGH:s[0-9]+]], s1, 0xffff
; CHECK-DAG: s_{{or_b32 s1, .*, 0x40000|bitset1_b32 s1, 18}}
; CHECK-DAG: s_movk_i32 s2, 0x400
; CHECK-DAG: s_mov_b32 s3, 0x27000
; CHECK: buffer_load_dword v0, v0, s[0:3], 0 offen offset:12
define amdgpu_ps float @made_resource(ptr addrspace(1) inreg %p, i32 %x) {
  %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %p, i16 4, i64 1024, i32 u0x27000)
  %fat = addrspacecast ptr addrspace(8) %rsrc to ptr addrspace(7)
  %row = getelementptr inbounds nuw i8, ptr addrspace(7) %fat, i32 %x
  %place = getelementptr inbounds nuw i8, ptr addrspace(7) %row, i32 12
  %v = load float, ptr addrspace(7) %place
  ret float %v
}
