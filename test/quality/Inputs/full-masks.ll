; With all lanes on, only the inner of two nested branches saves exec.
; tuning: full-masks
; llc: -mcpu=gfx1030 -mattr=+wavefrontsize64
; llc: -mcpu=gfx1100
; k must: (?s)exec\w*, -1.*v_cmpx.*s_or_b\d+ exec.*s_mov_b\d+ exec\w*, -1
; k never: (?s)s_or_b\d+ exec.*s_or_b\d+ exec
; k never: s_and_b\d+ exec
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_gs void @k(ptr addrspace(1) inreg %out, i32 inreg %outer, i32 inreg %inner) {
entry:
  call void @llvm.amdgcn.init.exec(i64 -1)
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %enters = icmp ult i32 %lane, %outer
  br i1 %enters, label %first, label %done
first:
  %deeper = icmp ult i32 %lane, %inner
  br i1 %deeper, label %second, label %rest
second:
  store volatile i32 1, ptr addrspace(1) %at
  br label %rest
rest:
  store volatile i32 2, ptr addrspace(1) %at
  br label %done
done:
  store volatile i32 3, ptr addrspace(1) %at
  ret void
}
