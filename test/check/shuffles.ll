; Given code may have the ds_bpermute that we would replace.

; RUN: %llc -mcpu=gfx1030 -wavesel-disable-tuning=fixed-shuffles -stop-after=instruction-select %s -o %t.mir
; RUN: grep DS_BPERMUTE %t.mir
; RUN: wavesel check %s --against=%t.mir | FileCheck %s
; RUN: %llc -mcpu=gfx1030 %s -o - | grep 'v_add_f32_dpp.*row_xmask:4'
; RUN: wavesel check %s --mcpu=gfx1030 | FileCheck %s
; CHECK: accesses: 2 proved, 0 wrong, 0 timeout, 0 unsupported{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %own = uitofp i32 %lane to float
  %bits = bitcast float %own to i32
  %other = xor i32 %lane, 4
  %address = shl i32 %other, 2
  %pulled = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %bits)
  %theirs = bitcast i32 %pulled to float
  %sum = fadd float %own, %theirs
  %at = getelementptr float, ptr addrspace(1) %p, i32 %lane
  store float %sum, ptr addrspace(1) %at
  ret void
}
