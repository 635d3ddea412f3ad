; Control: a relocation constant goes in soffset and 16 is folded. Must stay so.
; Source: written for this set.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 4, GlobalISel 4, best 4 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @via_reloc(ptr addrspace(4) inreg %set) {
  %at = call i32 @llvm.amdgcn.reloc.constant(metadata !0)
  %wide = zext i32 %at to i64
  %slot = getelementptr inbounds i8, ptr addrspace(4) %set, i64 %wide
  %second = getelementptr inbounds i8, ptr addrspace(4) %slot, i64 16
  %rsrc = load <4 x i32>, ptr addrspace(4) %second, align 16
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 0, i32 0)
  ret float %v
}

!0 = !{!"descriptor_offset"}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
