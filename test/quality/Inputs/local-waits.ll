; Loads from LDS that start together share a wait, though their uses lie apart.
; tuning: joined-waits
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; apart never: ((lgkmcnt|s_wait_dscnt)[\s\S]*){4}
; run: --grid=1 u32[1] local[64] => 1608948456
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @apart(ptr addrspace(1) %out, ptr addrspace(3) %tile) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [16 x i32], ptr addrspace(3) %tile, i32 %id
  %p0 = getelementptr inbounds i32, ptr addrspace(3) %own, i32 0
  store volatile i32 5, ptr addrspace(3) %p0
  %p1 = getelementptr inbounds i32, ptr addrspace(3) %own, i32 2
  store volatile i32 6, ptr addrspace(3) %p1
  %p2 = getelementptr inbounds i32, ptr addrspace(3) %own, i32 4
  store volatile i32 7, ptr addrspace(3) %p2
  %p3 = getelementptr inbounds i32, ptr addrspace(3) %own, i32 6
  store volatile i32 8, ptr addrspace(3) %p3
  %v0 = load volatile i32, ptr addrspace(3) %p0
  %v1 = load volatile i32, ptr addrspace(3) %p1
  %v2 = load volatile i32, ptr addrspace(3) %p2
  %v3 = load volatile i32, ptr addrspace(3) %p3
  %a0 = add i32 %v0, 0
  %b0 = mul i32 %a0, %a0
  %c0 = xor i32 %b0, 77
  %s0 = mul i32 %c0, %v0
  %a1 = add i32 %v1, %s0
  %b1 = mul i32 %a1, %a1
  %c1 = xor i32 %b1, 77
  %s1 = mul i32 %c1, %v1
  %a2 = add i32 %v2, %s1
  %b2 = mul i32 %a2, %a2
  %c2 = xor i32 %b2, 77
  %s2 = mul i32 %c2, %v2
  %a3 = add i32 %v3, %s2
  %b3 = mul i32 %a3, %a3
  %c3 = xor i32 %b3, 77
  %s3 = mul i32 %c3, %v3
  store i32 %s3, ptr addrspace(1) %out
  ret void
}
