; A vector that is taken apart and rebuilt does not move.
; llc: -O3 -mcpu=gfx1100 -mattr=-real-true16
; k never: v_bfi|v_perm
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x half>, ptr addrspace(1) %p, i32 %id
  %v = load <4 x half>, ptr addrspace(1) %at
  %e0 = extractelement <4 x half> %v, i32 0
  %e1 = extractelement <4 x half> %v, i32 1
  %e2 = extractelement <4 x half> %v, i32 2
  %e3 = extractelement <4 x half> %v, i32 3
  %go = icmp sgt i32 %n, 0
  br i1 %go, label %use, label %done
use:
  %w0 = insertelement <4 x half> poison, half %e0, i32 0
  %w1 = insertelement <4 x half> %w0, half %e1, i32 1
  %w2 = insertelement <4 x half> %w1, half %e2, i32 2
  %w3 = insertelement <4 x half> %w2, half %e3, i32 3
  store volatile <4 x half> %w3, ptr addrspace(1) %at
  br label %done
done:
  ret void
}
