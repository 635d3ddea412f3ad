; A conversion that branches no longer stands between neighbouring stores.
; llc: -mcpu=gfx1100
; tuning: flat-regions
; pair must: global_store_b64
; run: --kernel=pair i32[2] i32[]:7,-3 => 21,-3
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @pair(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
start:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <2 x i32>, ptr addrspace(1) %in, i32 %id
  %both = load <2 x i32>, ptr addrspace(1) %from
  %a = extractelement <2 x i32> %both, i32 0
  %b = extractelement <2 x i32> %both, i32 1
  %first = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  %tripled = mul i32 %a, 3
  store i32 %tripled, ptr addrspace(1) %first
  %positive = icmp sgt i32 %b, 0
  br i1 %positive, label %mask, label %join
mask:
  %masked = and i32 %b, %a
  br label %join
join:
  %kept = phi i32 [%b, %start], [%masked, %mask]
  %second = getelementptr i32, ptr addrspace(1) %first, i32 1
  store i32 %kept, ptr addrspace(1) %second
  ret void
}
