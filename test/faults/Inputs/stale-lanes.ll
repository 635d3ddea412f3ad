; A uniform branch inside a divergent region, on a compare from outside it and one from inside.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=2 u32[2] f64:1 f64:2 => 0,7
; workaround: stale-lanes
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, double %a, double %b) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %outside = fcmp ogt double %a, 0.0
  %start = select i1 %outside, i32 0, i32 9
  store volatile i32 %start, ptr addrspace(1) %at
  %later = icmp ne i32 %id, 0
  br i1 %later, label %region, label %end
region:
  %inside = fcmp ogt double %b, 0.0
  %differ = xor i1 %outside, %inside
  br i1 %differ, label %wrong, label %right
wrong:
  store volatile i32 5, ptr addrspace(1) %at
  br label %join
right:
  store volatile i32 7, ptr addrspace(1) %at
  call void asm sideeffect "", ""()
  br label %join
join:
  br label %end
end:
  ret void
}
