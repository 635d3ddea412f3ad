; RUN: %select -mcpu=gfx1030 %s | FileCheck %s
; RUN: %select -mcpu=gfx1030 %s -stop-after=instruction-select | FileCheck %s --check-prefix=MIR

target triple = "amdgcn-amd-amdpal"

; MIR-LABEL: name: described
; MIR: BUFFER_LOAD_USHORT_OFFSET {{.*}} (dereferenceable load (s16) from %ir.p + 6,
; MIR: BUFFER_STORE_DWORDX4_OFFSET{{.*}} (volatile dereferenceable store (<4 x s32>) into %ir.d.rsrc + 32,
; MIR: BUFFER_STORE_DWORD_OFFSET{{.*}} (volatile dereferenceable store (s32) into %ir.d.rsrc + 48,
; MIR: BUFFER_ATOMIC_ADD_X2_OFFEN {{.*}} dereferenceable load store (s64) on %ir.p.at,
; MIR: BUFFER_LOAD_DWORD_OFFSET {{.*}} (dereferenceable invariant load (s32) from %ir.p + 64,
; MIR: S_BUFFER_LOAD_DWORDX2_IMM {{.*}} (dereferenceable invariant load (<2 x s32>) from %ir.d.rsrc,
define amdgpu_ps void @described(ptr addrspace(8) inreg %p, <4 x i32> inreg %d, i32 %x, <5 x i32> %v) {
  %a = call i16 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %p, i32 6, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(<5 x i32> %v, <4 x i32> %d, i32 32, i32 0, i32 u0x80000000)
  call i64 @llvm.amdgcn.raw.ptr.buffer.atomic.add(i64 1, ptr addrspace(8) %p, i32 %x, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %p, i32 64, i32 0, i32 0), !invariant.load !{}
  %c = call <2 x i32> @llvm.amdgcn.s.buffer.load(<4 x i32> %d, i32 0, i32 0)
  call void asm sideeffect "", "v,v,s"(i16 %a, i32 %b, <2 x i32> %c)
  ret void
}

; CHECK-LABEL: distinct_resources:
; CHECK: buffer_load_dwordx2
; CHECK: buffer_store_dwordx2
define amdgpu_ps void @distinct_resources(ptr addrspace(8) inreg noalias %in, ptr addrspace(8) inreg noalias %out) {
  %a = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %a, ptr addrspace(8) %out, i32 0, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %b, ptr addrspace(8) %out, i32 4, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: resources_may_alias:
; CHECK: buffer_load_dword v
; CHECK: buffer_store_dword v
; CHECK: buffer_load_dword v
; CHECK: buffer_store_dword v
define amdgpu_ps void @resources_may_alias(ptr addrspace(8) inreg %in, ptr addrspace(8) inreg %out) {
  %a = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %a, ptr addrspace(8) %out, i32 0, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %b, ptr addrspace(8) %out, i32 4, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: disjoint_offsets:
; CHECK: buffer_load_dwordx2
; CHECK: buffer_store_dwordx2 {{.*}} offset:64
define amdgpu_ps void @disjoint_offsets(<4 x i32> inreg %rsrc) {
  %a = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(i32 %a, <4 x i32> %rsrc, i32 64, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(i32 %b, <4 x i32> %rsrc, i32 68, i32 0, i32 0)
  ret void
}

; The store may be to the second load's place.
; CHECK-LABEL: unknown_offset:
; CHECK: buffer_load_dword v
; CHECK: buffer_store_dword v
; CHECK: buffer_load_dword v
define amdgpu_ps float @unknown_offset(<4 x i32> inreg %rsrc, i32 %x) {
  %a = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 8, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(i32 %a, <4 x i32> %rsrc, i32 %x, i32 0, i32 0)
  %b = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 12, i32 0, i32 0)
  ret float %b
}

; One register plus two constants cannot overlap.
; CHECK-LABEL: disjoint_from_a_register:
; CHECK: buffer_load_dwordx2
; CHECK: buffer_store_dwordx2 {{.*}} offen offset:64
define amdgpu_ps void @disjoint_from_a_register(<4 x i32> inreg %rsrc, i32 %x) {
  %x4 = add nuw i32 %x, 4
  %x64 = add nuw i32 %x, 64
  %x68 = add nuw i32 %x, 68
  %a = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 %x, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(i32 %a, <4 x i32> %rsrc, i32 %x64, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 %x4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store(i32 %b, <4 x i32> %rsrc, i32 %x68, i32 0, i32 0)
  ret void
}
