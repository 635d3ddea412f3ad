; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1250
; Reports: https://github.com/llvm/llvm-project/pull/178389 (merged 2026-01), https://github.com/llvm/llvm-project/pull/152584 (merged 2025-08)
; Rule: gfx1250 widens voffset and imm to 45 bits before adding. Source: PR 152584.
; Right: all three must add 48 in a VALU op and must NOT use offset:48 (no add is nuw).
; Witness: input 0xFFFFFFE0. IR offset is 0x10; the folded form addresses 0x100000010.
define amdgpu_ps float @sbuffer_divergent(<4 x i32> inreg %r, i32 %o) {
  %a = add i32 %o, 48
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %r, i32 %a, i32 0)
  ret float %v
}
define amdgpu_ps float @raw_via_pointer(ptr addrspace(8) inreg %r, ptr addrspace(6) %p) {
  %q = getelementptr i8, ptr addrspace(6) %p, i32 48
  %a = ptrtoint ptr addrspace(6) %q to i32
  %v = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %r, i32 %a, i32 0, i32 0)
  ret float %v
}
define amdgpu_ps float @raw_plain_add(ptr addrspace(8) inreg %r, i32 %o) {
  %a = add i32 %o, 48
  %v = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %r, i32 %a, i32 0, i32 0)
  ret float %v
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1250 %s | FileCheck %s
; CHECK-LABEL: sbuffer_divergent:
; CHECK: v_add_nc_u32_e32 v0, 48, v0
; CHECK: buffer_load_b32 v0, v0, s[0:3], null offen{{$}}
; CHECK-LABEL: raw_via_pointer:
; CHECK: v_add_nc_u32_e32 v0, 48, v0
; CHECK: buffer_load_b32 v0, v0, s[0:3], null offen{{$}}
; CHECK-LABEL: raw_plain_add:
; CHECK: v_add_nc_u32_e32 v0, 48, v0
; CHECK: buffer_load_b32 v0, v0, s[0:3], null offen{{$}}
