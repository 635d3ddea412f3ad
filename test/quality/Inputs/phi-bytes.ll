; A guarded load replaces one byte of a dword.
; llc: -O3 -mcpu=gfx942
; k must: v_perm_b32
; k never: v_lshrrev
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i8>, ptr addrspace(1) %out, i32 %id
  %old = load <4 x i8>, ptr addrspace(1) %at
  %inside = icmp ult i32 %id, %n
  br i1 %inside, label %load, label %done
load:
  %from = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %byte = load i8, ptr addrspace(1) %from
  %new = insertelement <4 x i8> %old, i8 %byte, i32 1
  br label %done
done:
  %v = phi <4 x i8> [ %new, %load ], [ %old, %entry ]
  store <4 x i8> %v, ptr addrspace(1) %at
  ret void
}
