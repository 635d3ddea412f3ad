; Under a mask that differs by lane, so does a work item's number.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --grid=128 --group=128 i32[1] => 2048
; workaround: masked-lane-index
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %sum) !reqd_work_group_size !{i32 128, i32 1, i32 1} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = shl i32 %id, 6
  %part = and i32 %id, %mask
  atomicrmw add ptr addrspace(1) %sum, i32 %part syncscope("agent") monotonic
  ret void
}
