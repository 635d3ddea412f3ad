; Zeros go to a pair of registers at once. The other constants keep both halves.
; tuning: short-moves
; llc: -mcpu=gfx942
; zeros must: v_mov_b64_e32 v\[\d+:\d+\], 0
; run: --kernel=zeros u32[4]:9 => 0,0,0,0
; run: --kernel=wide f64[]:2 => 11.5
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @zeros(ptr addrspace(1) %out) {
entry:
  %id = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %far = icmp ugt i32 %id, 3
  br i1 %far, label %load, label %done
load:
  %v = load <4 x i32>, ptr addrspace(1) %out
  br label %done
done:
  %r = phi <4 x i32> [ zeroinitializer, %entry ], [ %v, %load ]
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @wide(ptr addrspace(1) %p) {
  %x = load double, ptr addrspace(1) %p
  %r = call double @llvm.fma.f64(double %x, double %x, double 7.5)
  store double %r, ptr addrspace(1) %p
  ret void
}
