; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=tahiti -verify-machineinstrs
; Shows with: -global-isel=0; -global-isel=1
; Right result: a diagnostic: gfx6 has no flat instructions.
; 22.1.8 dag: FAILS: LLVM ERROR: Cannot select: i32,ch = load<(load (s32) from %ir.q)> # D:1 , , undef:i64
; 22.1.8 gisel: FAILS: LLVM ERROR: cannot select: %7:vgpr_32(s32) = G_LOAD %0:vgpr(p0) :: (load (s32) from %ir.q) (in function: f)
define amdgpu_cs void @f(ptr %q, ptr addrspace(1) %out) {
  %v = load i32, ptr %q, align 4
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; RUN: not %select -mtriple=amdgcn-amd-amdpal -mcpu=tahiti %s 2>&1 | FileCheck %s
; CHECK: error: {{.*}} flat memory access is not supported on tahiti
