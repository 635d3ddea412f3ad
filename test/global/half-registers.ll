; RUN: %select -mcpu=gfx1030 %s | FileCheck %s
; RUN: %select -mcpu=gfx1100 %s -filetype=null

; With SRAM ECC a D16 load would overwrite the other half.
; RUN: %select -mcpu=gfx90a %s | FileCheck %s --check-prefix=ECC --implicit-check-not='load{{.*}}d16'
; ECC: global_store_short_d16_hi

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: low:
; CHECK: global_load_sbyte_d16 v0, v[1:2], off offset:3
define <2 x i16> @low(<2 x i16> %old, ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 3
  %byte = load i8, ptr addrspace(1) %q
  %v = sext i8 %byte to i16
  %new = insertelement <2 x i16> %old, i16 %v, i32 0
  ret <2 x i16> %new
}

; CHECK-LABEL: high:
; CHECK: flat_load_short_d16_hi v0, v[1:2]
define <2 x half> @high(<2 x half> %old, ptr %p) {
  %v = load half, ptr %p
  %new = insertelement <2 x half> %old, half %v, i32 1
  ret <2 x half> %new
}

; CHECK-LABEL: both:
; CHECK: global_load_ushort v0, v[0:1], off
; CHECK: global_load_short_d16_hi v0, v[2:3], off
define <2 x half> @both(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load half, ptr addrspace(1) %p
  %b = load half, ptr addrspace(1) %q
  %first = insertelement <2 x half> poison, half %a, i32 0
  %pair = insertelement <2 x half> %first, half %b, i32 1
  ret <2 x half> %pair
}

; LLVM's combiner would make the load after the store.
; CHECK-LABEL: stored_since:
; CHECK: global_load_ushort
; CHECK: global_store_short
; CHECK-NOT: load
define <2 x half> @stored_since(<2 x half> %old, ptr addrspace(1) %p) {
  %v = load half, ptr addrspace(1) %p
  store half 1.0, ptr addrspace(1) %p
  %new = insertelement <2 x half> %old, half %v, i32 1
  ret <2 x half> %new
}

; It would make this one twice.
; CHECK-LABEL: only_once:
; CHECK: ds_read_u16
; CHECK-NOT: ds_read
define <2 x half> @only_once(<2 x half> %old, ptr addrspace(3) %p) {
  %v = load volatile half, ptr addrspace(3) %p
  %new = insertelement <2 x half> %old, half %v, i32 0
  ret <2 x half> %new
}

; CHECK-LABEL: store_high:
; CHECK: global_store_short_d16_hi v[1:2], v0, off
define void @store_high(<2 x half> %pair, ptr addrspace(1) %p) {
  %v = extractelement <2 x half> %pair, i32 1
  store half %v, ptr addrspace(1) %p
  ret void
}
