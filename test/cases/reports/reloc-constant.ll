; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100
; Reports: https://github.com/llvm/llvm-project/pull/188315 (merged), https://github.com/GPUOpen-Drivers/llpc/issues/474
; Right: s_mov_b32 of table_slot@abs32@lo, then one s_load with that soffset and offset:0x20.
;   The base is 4-aligned and so is the sum, hence the relocation is too. Must not fail to compile.
define amdgpu_ps i32 @slot(ptr addrspace(4) inreg align 4 %table) {
  %o = call i32 @llvm.amdgcn.reloc.constant(metadata !0)
  %z = zext i32 %o to i64
  %a = getelementptr i8, ptr addrspace(4) %table, i64 %z
  %q = getelementptr i8, ptr addrspace(4) %a, i64 32
  %v = load i32, ptr addrspace(4) %q, align 4
  ret i32 %v
}
!0 = !{!"table_slot"}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s | FileCheck %s
; CHECK: s_mov_b32 s2, table_slot@abs32@lo
; CHECK: s_load_b32 s0, s[0:1], s2 offset:0x20
