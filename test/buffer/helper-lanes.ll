; A write to a buffer comes after the helper lanes are turned off, in every form.
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=tahiti %s -o - | FileCheck %s
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %s -o - | FileCheck %s
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O0 %s -o - | FileCheck %s
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 %s -o - | FileCheck %s
; RUN: wavesel check --stage=object --mtriple=amdgcn-mesa-mesa3d --mcpu=gfx900 %s

; CHECK-LABEL: {{^}}raw:
; CHECK: s_wqm_b
; CHECK: s_and_b{{..}} exec
; CHECK: buffer_store
define amdgpu_ps void @raw(ptr addrspace(8) inreg %buffer, i32 %i) {
  %x = mul i32 %i, %i
  %w = call i32 @llvm.amdgcn.wqm(i32 %x)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %w, ptr addrspace(8) %buffer, i32 %i, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}byte:
; CHECK: s_wqm_b
; CHECK: s_and_b{{..}} exec
; CHECK: buffer_store
define amdgpu_ps void @byte(ptr addrspace(8) inreg %buffer, i32 %i) {
  %x = mul i32 %i, %i
  %w = call i32 @llvm.amdgcn.wqm(i32 %x)
  %byte = trunc i32 %w to i8
  call void @llvm.amdgcn.raw.ptr.buffer.store(i8 %byte, ptr addrspace(8) %buffer, i32 4, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}indexed:
; CHECK: s_wqm_b
; CHECK: s_and_b{{..}} exec
; CHECK: buffer_store
define amdgpu_ps void @indexed(ptr addrspace(8) inreg %buffer, i32 %i) {
  %x = mul i32 %i, %i
  %w = call i32 @llvm.amdgcn.wqm(i32 %x)
  call void @llvm.amdgcn.struct.ptr.buffer.store(i32 %w, ptr addrspace(8) %buffer, i32 %i, i32 %i, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}format:
; CHECK: s_wqm_b
; CHECK: s_and_b{{..}} exec
; CHECK: buffer_store
define amdgpu_ps void @format(ptr addrspace(8) inreg %buffer, i32 %i) {
  %x = mul i32 %i, %i
  %w = call i32 @llvm.amdgcn.wqm(i32 %x)
  %float = bitcast i32 %w to float
  call void @llvm.amdgcn.struct.ptr.buffer.store.format(float %float, ptr addrspace(8) %buffer, i32 %i, i32 0, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}typed:
; CHECK: s_wqm_b
; CHECK: s_and_b{{..}} exec
; CHECK: buffer_store
define amdgpu_ps void @typed(ptr addrspace(8) inreg %buffer, i32 %i) {
  %x = mul i32 %i, %i
  %w = call i32 @llvm.amdgcn.wqm(i32 %x)
  call void @llvm.amdgcn.raw.ptr.tbuffer.store(i32 %w, ptr addrspace(8) %buffer, i32 %i, i32 0, i32 22, i32 0)
  ret void
}
