; Loads beyond the offset field share one sum, and then one wait.
; tuning: shared-addresses
; tuning: joined-waits
; llc: -mcpu=gfx942
; far never: (s_addc_u32[\s\S]*){2}|(vmcnt[\s\S]*){2}
; run: u32[1] u32[2048]:1,2,3,4,5,6,7 => 21
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @far(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %p0 = getelementptr i32, ptr addrspace(1) %own, i32 1100
  %v0 = load i32, ptr addrspace(1) %p0
  %p1 = getelementptr i32, ptr addrspace(1) %own, i32 1200
  %v1 = load i32, ptr addrspace(1) %p1
  %p2 = getelementptr i32, ptr addrspace(1) %own, i32 1300
  %v2 = load i32, ptr addrspace(1) %p2
  %p3 = getelementptr i32, ptr addrspace(1) %own, i32 1400
  %v3 = load i32, ptr addrspace(1) %p3
  %p4 = getelementptr i32, ptr addrspace(1) %own, i32 1500
  %v4 = load i32, ptr addrspace(1) %p4
  %p5 = getelementptr i32, ptr addrspace(1) %own, i32 1600
  %v5 = load i32, ptr addrspace(1) %p5
  %s1 = add i32 %v0, %v1
  %s2 = add i32 %s1, %v2
  %s3 = add i32 %s2, %v3
  %s4 = add i32 %s3, %v4
  %s5 = add i32 %s4, %v5
  store i32 %s5, ptr addrspace(1) %out
  ret void
}
