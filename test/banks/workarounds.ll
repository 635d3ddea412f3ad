; Code on which LLVM 22's own mapping or patterns build invalid instructions.

; RUN: %select -mcpu=gfx900 %s | FileCheck %s
; RUN: %select -mcpu=gfx900 -O0 %s | FileCheck %s
; RUN: %select -mcpu=gfx803 %s | FileCheck %s --check-prefixes=CHECK,GFX8

target triple = "amdgcn-amd-amdhsa"

; The element stays in its SGPR for the s_bfe.
; CHECK-LABEL: shared_element:
; CHECK: s_bfe_u32 {{s[0-9]+|m0}}, s{{[0-9]+}},
; GFX8: v_movreld_b32_e32 v{{[0-9]+}}, v{{[0-9]+}}
define amdgpu_kernel void @shared_element(ptr addrspace(1) %out, i32 %element) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <8 x i32>, ptr addrspace(1) %out, i32 %id
  %old = load <8 x i32>, ptr addrspace(1) %at
  %index = call i32 @llvm.amdgcn.ubfe.i32(i32 %element, i32 4, i32 3)
  %new = insertelement <8 x i32> %old, i32 %element, i32 %index
  store <8 x i32> %new, ptr addrspace(1) %at
  ret void
}

; The high half of the offset is a zero in a VGPR, and the load wants it in an SGPR.
; CHECK-LABEL: constant_lane:
; CHECK: v_readfirstlane_b32
; CHECK: s_load_dword
define amdgpu_kernel void @constant_lane(ptr addrspace(1) %out, ptr addrspace(4) %in, i64 %size,
                                         i64 %other) {
  %order = call i64 @llvm.ucmp.i64.i64(i64 %size, i64 %other)
  %index = lshr i64 %order, 60
  %sum = add i64 %index, %size
  %at = getelementptr i32, ptr addrspace(4) %in, i64 %sum
  %value = load i32, ptr addrspace(4) %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}
