; RUN: %select -mcpu=fiji %s | FileCheck %s --check-prefixes=CHECK,EXACT,KEPT,OLD
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,WRAPS,KEPT,OLD
; RUN: %select -mcpu=gfx1201 %s | FileCheck %s --check-prefixes=CHECK,WRAPS,KEPT,GFX12
; RUN: %select -mcpu=gfx1030 -wavesel-assume=in-bounds-buffers %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,EXACT,MOVED,OLD

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: may_wrap:
; EXACT: v_add_{{.*}} 16, v0
; EXACT: buffer_load_dword v0, v0, s[0:3], 0 offen{{$}}
; WRAPS: buffer_load_{{dword|b32}} v0, v0, s[0:3], {{0|null}} offen offset:16
define amdgpu_ps float @may_wrap(ptr addrspace(8) inreg %rsrc, i32 %x) {
  %sum = add i32 %x, 16
  %v = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 %sum, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: uniform_addend:
; KEPT: v_add_{{.*}} s4, v0
; KEPT: buffer_load_{{dword|b32}} v0, v0, s[0:3], {{0|null}} offen offset:8
; MOVED: buffer_load_dword v0, v0, s[0:3], s4 offen offset:8
define amdgpu_ps float @uniform_addend(<4 x i32> inreg %rsrc, i32 inreg %s, i32 %x) {
  %row = add nuw i32 %s, %x
  %sum = add nuw i32 %row, 8
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 %sum, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: uniform_offset:
; KEPT: v_mov_b32_e32 v0, s4
; KEPT: buffer_load_{{dword|b32}} v0, v0, s[0:3], {{0|null}} offen{{$}}
; MOVED: buffer_load_dword v0, off, s[0:3], s4{{$}}
define amdgpu_ps float @uniform_offset(<4 x i32> inreg %rsrc, i32 inreg %s) {
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 %s, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: constant_soffset:
; OLD: buffer_load_dword v0, off, s[0:3], 16{{$}}
; GFX12: s_mov_b32 [[S:s[0-9]+]], 16
; GFX12: buffer_load_b32 v0, off, s[0:3], [[S]]{{$}}
define amdgpu_ps float @constant_soffset(<4 x i32> inreg %rsrc) {
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 16, i32 0)
  ret float %v
}

; An index of zero is still checked against the number of records.
; CHECK-LABEL: index_zero:
; CHECK: buffer_load_{{dword|b32}} v0, v0, s[0:3], {{0|null}} idxen offset:12
define amdgpu_ps float @index_zero(<4 x i32> inreg %rsrc) {
  %v = call float @llvm.amdgcn.struct.buffer.load(<4 x i32> %rsrc, i32 0, i32 12, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: index_and_offset:
; CHECK: buffer_load_{{dword|b32}} v0, v[0:1], s[0:3], s4 idxen offen offset:4
define amdgpu_ps float @index_and_offset(<4 x i32> inreg %rsrc, i32 inreg %s, i32 %i, i32 %x) {
  %sum = or disjoint i32 %x, 4
  %v = call float @llvm.amdgcn.struct.buffer.load(<4 x i32> %rsrc, i32 %i, i32 %sum, i32 %s, i32 0)
  ret float %v
}

; CHECK-LABEL: neighbours:
; CHECK: v_add_{{.*}} [[FAR:v[0-9]+]], {{(vcc, )?}}0x1000000, v0
; CHECK-NOT: v_add
; CHECK: buffer_store_{{dword|b32}} v1, [[FAR]], {{.*}} offen offset:16
; CHECK-NOT: v_add
; CHECK: buffer_store_{{dword|b32}} v1, [[FAR]], {{.*}} offen offset:64
define amdgpu_ps void @neighbours(<4 x i32> inreg %rsrc, i32 %x, float %v) {
  %a = add nuw i32 %x, u0x1000010
  %b = add nuw i32 %x, u0x1000040
  call void @llvm.amdgcn.raw.buffer.store(float %v, <4 x i32> %rsrc, i32 %a, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(float %v, <4 x i32> %rsrc, i32 %b, i32 0, i32 0)
  ret void
}
