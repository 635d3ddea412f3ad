; A uniform pitch is added in every lane; it could be added once, to the SGPR base.
; Source: darktable rcd_step_1_1 (whose index is signed, so it needs a range proof too).
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 11, GlobalISel 15, best 9 (assembles, never run):
;   s_add_u32 s4, s0, s2
;   s_addc_u32 s5, s1, s3
;   s_add_u32 s6, s4, s2
;   s_addc_u32 s7, s5, s3
;   global_load_dword v1, v0, s[0:1]
;   global_load_dword v2, v0, s[4:5]
;   global_load_dword v0, v0, s[6:7]
;   v_add_f32 v1, v1, v2
;   v_add_f32 v0, v1, v0

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @column(ptr addrspace(1) inreg %base, i64 inreg %pitch, i32 %byte) {
  %wide = zext i32 %byte to i64
  %p0 = getelementptr inbounds i8, ptr addrspace(1) %base, i64 %wide
  %p1 = getelementptr inbounds i8, ptr addrspace(1) %p0, i64 %pitch
  %p2 = getelementptr inbounds i8, ptr addrspace(1) %p1, i64 %pitch
  %a = load float, ptr addrspace(1) %p0, align 4
  %b = load float, ptr addrspace(1) %p1, align 4
  %c = load float, ptr addrspace(1) %p2, align 4
  %ab = fadd float %a, %b
  %r = fadd float %ab, %c
  ret float %r
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
