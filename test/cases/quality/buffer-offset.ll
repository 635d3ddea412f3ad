; GlobalISel does not fold a disjoint or into a buffer load's offset, so the loads do not merge.
; Source: written for this set (the corpus has no buffer intrinsics).
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 3, GlobalISel 6, best 3 (as SelectionDAG)

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @two_dwords(ptr addrspace(8) inreg %rsrc, i32 %index) {
  %record = shl i32 %index, 4
  %at.a = or disjoint i32 %record, 4
  %at.b = or disjoint i32 %record, 8
  %a = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %rsrc, i32 %at.a, i32 0, i32 0)
  %b = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %rsrc, i32 %at.b, i32 0, i32 0)
  %r = fadd float %a, %b
  ret float %r
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
