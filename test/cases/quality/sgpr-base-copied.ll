; GlobalISel copies each SGPR base to VGPRs before the 64-bit add, which could read it directly.
; Source: darktable dwt_add_img_to_layer, piglit amdgcn-f32-inline-immediates.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 8, GlobalISel 12, best 8 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @copy_one(ptr addrspace(1) inreg %from, ptr addrspace(1) inreg %to, i32 %i) {
  %wide = sext i32 %i to i64
  %p = getelementptr inbounds float, ptr addrspace(1) %from, i64 %wide
  %q = getelementptr inbounds float, ptr addrspace(1) %to, i64 %wide
  %v = load float, ptr addrspace(1) %p, align 4
  store float %v, ptr addrspace(1) %q, align 4
  ret void
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
