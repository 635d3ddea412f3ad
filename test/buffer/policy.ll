; RUN: split-file %s %t
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 %t/low.ll | FileCheck %s --check-prefix=GFX10
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 %t/low.ll | FileCheck %s --check-prefix=GFX12
; RUN: not %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 %t/low.ll -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --check-prefix=INVALID
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 %t/high.ll | FileCheck %s --check-prefix=GFX942
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 %t/high.ll | FileCheck %s --check-prefix=SCOPE
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1201 %t/prefetch.ll \
; RUN:   | FileCheck %s --check-prefix=PREFETCH

;--- low.ll
; GFX10: buffer_load_dword {{.*}} glc slc dlc
; GFX12: buffer_load_b32 {{.*}} th:0x7
; INVALID: error: {{.*}} llvm.amdgcn.raw.buffer.load.f32 of type float is not supported on gfx900: invalid cache policy bits 0x4
define amdgpu_ps float @vector(<4 x i32> inreg %rsrc) {
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 0, i32 7)
  ret float %v
}

; GFX10: s_buffer_load_dword {{.*}} glc{{$}}
; GFX12: s_buffer_load_b32 {{.*}} th:TH_LOAD_NT
define amdgpu_ps i32 @scalar(<4 x i32> inreg %rsrc) {
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 0, i32 1)
  ret i32 %v
}

; GFX10: buffer_atomic_add {{.*}} 0 slc
; GFX10: buffer_atomic_add {{.*}} 0 glc slc
; GFX12: buffer_atomic_add_u32 {{.*}} th:TH_ATOMIC_NT{{$}}
; GFX12: buffer_atomic_add_u32 {{.*}} th:TH_ATOMIC_NT_RETURN
define i32 @atomics(<4 x i32> inreg %rsrc, i32 %x) {
  call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 %x, <4 x i32> %rsrc, i32 0, i32 0, i32 2)
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add(i32 %x, <4 x i32> %rsrc, i32 0, i32 0, i32 2)
  ret i32 %old
}

;--- high.ll
; GFX942: buffer_store_dword {{.*}} sc1
; SCOPE: buffer_store_b32 {{.*}} scope:SCOPE_DEV
define amdgpu_ps void @store(<4 x i32> inreg %rsrc, float %v) {
  call void @llvm.amdgcn.raw.buffer.store(float %v, <4 x i32> %rsrc, i32 0, i32 0, i32 16)
  ret void
}

;--- prefetch.ll
; PREFETCH: s_movk_i32 [[LENGTH:s[0-9]+]], 0x64
; PREFETCH-DAG: s_buffer_prefetch_data s[0:3], 0x10, null, 31
; PREFETCH-DAG: s_buffer_prefetch_data s[0:3], 0x20, [[LENGTH]], 0
define amdgpu_ps void @prefetch(ptr addrspace(8) inreg %rsrc) {
  call void @llvm.amdgcn.s.buffer.prefetch.data(ptr addrspace(8) %rsrc, i32 16, i32 31)
  call void @llvm.amdgcn.s.buffer.prefetch.data(ptr addrspace(8) %rsrc, i32 32, i32 100)
  ret void
}
