; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200
; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100
; Report: https://github.com/llvm/llvm-project/pull/216269 (open)
; Rule: RDNA4 ISA 8.1.1: a dword s_load drops the two low bits of EACH address component.
;   The report says GFX11 needs an aligned immediate too. (MI200 8.2.1.1 is worded less clearly.)
; Right: only the sum is known to be 4-aligned, so the parts must be added before the load.
;   Must NOT emit s_load_b32 with immediate 0x6, nor base + soffset with both of unknown alignment.
; Witness: @imm: %p = 0x1002. IR reads 0x1008; the folded form reads 0x1000 + 4 = 0x1004.
;   @soffset: %p = 0x1002, %o = 6: the same two addresses.
define amdgpu_ps i32 @imm(ptr addrspace(4) inreg %p) {
  %q = getelementptr inbounds i8, ptr addrspace(4) %p, i64 6
  %v = load i32, ptr addrspace(4) %q, align 4
  ret i32 %v
}
define amdgpu_ps i32 @soffset(ptr addrspace(4) inreg %p, i32 inreg %o) {
  %z = zext i32 %o to i64
  %q = getelementptr inbounds i8, ptr addrspace(4) %p, i64 %z
  %v = load i32, ptr addrspace(4) %q, align 4
  ret i32 %v
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 %s | FileCheck %s
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s | FileCheck %s
; CHECK-LABEL: imm:
; CHECK: s_add{{.*}}, 6
; CHECK: s_load_b32 s0, s[0:1], 0x0
; CHECK-LABEL: soffset:
; CHECK: s_add
; CHECK: s_load_b32 s0, s[0:1], 0x0
