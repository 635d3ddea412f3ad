; What computes the operand of end.cf does not sink behind it.
; llc: -mcpu=gfx900
; rejoin must: s_or_b64 exec, exec, s
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @rejoin(i64 %lanes, ptr addrspace(1) %out, i32 %n) {
entry:
  %many = icmp ugt i32 %n, 3
  br i1 %many, label %first, label %join
first:
  store volatile i32 1, ptr addrspace(1) %out
  br label %join
join:
  call void @llvm.amdgcn.end.cf.i64(i64 %lanes)
  store volatile i32 2, ptr addrspace(1) %out
  ret void
}
