; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1250
; Report: https://github.com/llvm/llvm-project/pull/217195 (merged 2026-08)
; Rule: gfx1250 sign-extends the VGPR offset of the saddr form. Source: that PR and
;   https://github.com/ROCm/rocm-systems/pull/10847 (AMD's simulator).
; Right: @unsigned must NOT put %o straight into the saddr form; @signed should.
; Witness: %p = 0x200000000, %o = 0x80000000. IR writes 0x280000000; saddr form writes 0x180000000.
;   The two functions differ for that input, so identical code for both is wrong under either extension.
define amdgpu_cs void @unsigned(ptr addrspace(1) inreg %p, i32 %o, i32 %x) {
  %z = zext i32 %o to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %z
  store i32 %x, ptr addrspace(1) %q, align 4
  ret void
}
define amdgpu_cs void @signed(ptr addrspace(1) inreg %p, i32 %o, i32 %x) {
  %z = sext i32 %o to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %z
  store i32 %x, ptr addrspace(1) %q, align 4
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1250 %s | FileCheck %s
; CHECK-LABEL: unsigned:
; CHECK: global_store_b32 {{v\[[0-9:]+\]}}, {{v[0-9]+}}, off{{$}}
; CHECK-LABEL: {{^}}signed:
; CHECK: global_store_b32 v0, v1, s[0:1]{{$}}
