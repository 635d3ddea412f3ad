; RUN: %select -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: %select -mcpu=gfx900 -wavesel-assume=none %s | FileCheck %s --check-prefixes=CHECK,LOOP

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: divergent_offset:
; PLAIN-NOT: v_readfirstlane
; PLAIN: buffer_load_dwordx4 v[{{.*}}], v{{[0-9]+}}, s[0:3], 0 offen offset:32 glc
; LOOP: v_readfirstlane_b32 [[OFFSET:s[0-9]+]]
; LOOP: s_buffer_load_dwordx4 {{.*}}, s[0:3], [[OFFSET]]
; LOOP: s_cbranch_execnz
define amdgpu_ps <4 x float> @divergent_offset(<4 x i32> inreg %rsrc, i32 %x) {
  %sum = add nuw i32 %x, 32
  %v = call <4 x float> @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 %sum, i32 1)
  ret <4 x float> %v
}

; CHECK-LABEL: one_loop_for_both:
; CHECK: [[TOP:.LBB[0-9_]+]]:
; CHECK-COUNT-4: v_readfirstlane_b32
; CHECK-NOT: s_cbranch
; CHECK: buffer_load_dword
; CHECK-NOT: s_cbranch
; CHECK: buffer_store_dword
; CHECK: s_cbranch_execnz [[TOP]]
; CHECK-NOT: s_cbranch
define amdgpu_ps void @one_loop_for_both(<4 x i32> %rsrc, i32 %x) {
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 %x, i32 0, i32 0)
  %twice = fadd float %v, %v
  call void @llvm.amdgcn.raw.buffer.store(float %twice, <4 x i32> %rsrc, i32 0, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: divergent_soffset:
; CHECK: v_readfirstlane_b32 [[S:s[0-9]+]], v{{[0-9]+}}
; CHECK-NOT: v_readfirstlane
; CHECK: buffer_load_dword v{{[0-9]+}}, off, s[0:3], [[S]]
; CHECK: s_cbranch_execnz
define amdgpu_ps float @divergent_soffset(<4 x i32> inreg %rsrc, i32 %x) {
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 0, i32 %x, i32 0)
  ret float %v
}

; CHECK-LABEL: uniform_in_vgprs:
; CHECK: global_load_dwordx4
; CHECK-COUNT-4: v_readfirstlane_b32
; CHECK-NOT: exec
; CHECK: buffer_load_dword
; CHECK-NOT: s_cbranch
define amdgpu_ps float @uniform_in_vgprs(ptr addrspace(1) inreg %p, i32 %x) {
  store i32 0, ptr addrspace(1) null
  %rsrc = load <4 x i32>, ptr addrspace(1) %p
  %v = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %rsrc, i32 %x, i32 0, i32 0)
  ret float %v
}
