; FLAGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100
; Report: https://github.com/llvm/llvm-project/pull/219991 (open). The fault is in the IR pass that sets !amdgpu.noclobber.
; Rule: the scalar cache is not kept coherent with vector stores. Source: that PR.
; Right: @count must be read by a vector load, or by s_load only after s_dcache_inv.
; Witness: two one-lane work-groups that share a scalar cache. A caches count = 0, stores 1, unlocks.
;   B locks, can hit the cached 0 and stores 1. The result must be 2. Depends on timing.
@lock = protected addrspace(1) global i32 0
@count = protected addrspace(1) global i32 0
define amdgpu_kernel void @bump() {
entry:
  br label %spin
spin:
  %old = atomicrmw xchg ptr addrspace(1) @lock, i32 1 syncscope("agent") acquire, align 4
  %free = icmp eq i32 %old, 0
  br i1 %free, label %held, label %spin
held:
  %v = load i32, ptr addrspace(1) @count, align 4
  %w = add i32 %v, 1
  store i32 %w, ptr addrspace(1) @count, align 4
  store atomic i32 0, ptr addrspace(1) @lock syncscope("agent") release, align 4
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s | FileCheck %s --implicit-check-not=s_load
; CHECK: global_atomic_swap_b32
; CHECK: global_load_b32
