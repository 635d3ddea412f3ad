; A resource is a value like any other.
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s
; RUN: %select -mcpu=tahiti -O0 %s -filetype=null

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: chosen:
; CHECK: s_cselect_b{{32|64}}
; CHECK-NOT: v_readfirstlane
; CHECK: buffer_load_dword
define amdgpu_ps float @chosen(ptr addrspace(8) inreg %a, i32 inreg %n) {
  %first = icmp eq i32 %n, 0
  %rsrc = select i1 %first, ptr addrspace(8) %a, ptr addrspace(8) null
  %v = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 0, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: chosen_by_lane:
; CHECK-COUNT-4: v_cndmask_b32
; CHECK-COUNT-4: v_readfirstlane
; CHECK: buffer_load_dword
; CHECK: s_cbranch_execnz
define amdgpu_ps float @chosen_by_lane(ptr addrspace(8) inreg %a, ptr addrspace(8) %b, i32 %n) {
  %same = icmp eq ptr addrspace(8) %a, %b
  %first = icmp eq i32 %n, 0
  %either = or i1 %same, %first
  %rsrc = select i1 %either, ptr addrspace(8) %a, ptr addrspace(8) %b
  %v = call float @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 0, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: first_dword:
; CHECK-NOT: {{[sv]_}}
; CHECK: return to shader
define amdgpu_ps i32 @first_dword(ptr addrspace(1) inreg %p) {
  %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %p, i16 0, i64 4, i32 0)
  %v = ptrtoint ptr addrspace(8) %rsrc to i32
  ret i32 %v
}
