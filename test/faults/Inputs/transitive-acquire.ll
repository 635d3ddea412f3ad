; Wave 0 acquires %data from another work-group and passes it on through LDS. The scalar cache
; would miss it, so the only scalar loads are those of the arguments.
; workaround: acquired-memory
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; k must: global_load_dword v\d+, v\d+, s\[2:3\]\n
; k never: s_load_dword s\d+
target triple = "amdgcn-amd-amdhsa"
@go = internal addrspace(3) global i32 poison
define amdgpu_kernel void @k(ptr addrspace(1) noalias %flag, ptr addrspace(1) %data, ptr addrspace(1) noalias %out) {
entry:
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %w = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %t)
  %lead = icmp eq i32 %w, 0
  br i1 %lead, label %poll, label %wait
poll:
  %f = load atomic i32, ptr addrspace(1) %flag syncscope("agent") monotonic, align 4
  %fz = icmp eq i32 %f, 0
  br i1 %fz, label %poll, label %pass
pass:
  fence syncscope("agent") acquire
  fence syncscope("workgroup") release
  store atomic i32 1, ptr addrspace(3) @go syncscope("workgroup") monotonic, align 4
  br label %end
wait:
  %g = atomicrmw or ptr addrspace(3) @go, i32 2 syncscope("workgroup") monotonic
  %gu = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %g)
  %g1 = and i32 %gu, 1
  %gz = icmp eq i32 %g1, 0
  br i1 %gz, label %wait, label %use
use:
  fence syncscope("workgroup") acquire
  %x = load i32, ptr addrspace(1) %data, align 4
  store i32 %x, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
