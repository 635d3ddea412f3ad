; Arguments that only a later block reads are loaded there, if there are many.
; llc: -mcpu=gfx900
; k must: s_cbranch[\s\S]*s_load_dwordx16
; k never: v_writelane
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %count, <16 x i32> %a, <16 x i32> %b) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %id, %count
  br i1 %inside, label %work, label %done
work:
  %sum = add <16 x i32> %a, %b
  %own = getelementptr <16 x i32>, ptr addrspace(1) %out, i32 %id
  store <16 x i32> %sum, ptr addrspace(1) %own
  br label %done
done:
  ret void
}
