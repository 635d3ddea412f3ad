; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: s_load_b32, keeping the low half.
; 22.1.8 dag: s_mov_b32 s1, 0 | s_load_b32 s0, s[0:1], 0x0
; 22.1.8 gisel: FAILS: LLVM ERROR: cannot select: %4:sreg_32(s16) = G_LOAD %5:sgpr(p4) :: (invariant load (s16) from %ir.q, align 4, addrspace 
define amdgpu_cs void @f(ptr addrspace(6) inreg %q, ptr addrspace(1) %out) {
  %v = load i16, ptr addrspace(6) %q, align 4
  store i16 %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s | FileCheck %s
; CHECK: s_mov_b32 s1, 0
; CHECK: s_load_b32 s0, s[0:1], 0x0
; CHECK: global_store_b16
