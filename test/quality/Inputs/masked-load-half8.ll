; Two masked loads of halves overlap.
; llc: -O3 -mcpu=gfx942
; k never: global_load[\s\S]*vmcnt[\s\S]*global_load
; k never: v_perm|v_lshrrev
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(3) %tile, i32 %n, i32 %m) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in.a = icmp slt i32 %id, %n
  br i1 %in.a, label %load.a, label %mid
load.a:
  %pa = getelementptr <8 x half>, ptr addrspace(1) %a, i32 %id
  %va = load <8 x half>, ptr addrspace(1) %pa
  br label %mid
mid:
  %x = phi <8 x half> [ %va, %load.a ], [ zeroinitializer, %entry ]
  %in.b = icmp slt i32 %id, %m
  br i1 %in.b, label %load.b, label %done
load.b:
  %pb = getelementptr <8 x half>, ptr addrspace(1) %b, i32 %id
  %vb = load <8 x half>, ptr addrspace(1) %pb
  br label %done
done:
  %y = phi <8 x half> [ %vb, %load.b ], [ zeroinitializer, %mid ]
  %tx = getelementptr <8 x half>, ptr addrspace(3) %tile, i32 %id
  %ty = getelementptr i8, ptr addrspace(3) %tx, i32 16384
  store <8 x half> %x, ptr addrspace(3) %tx
  store <8 x half> %y, ptr addrspace(3) %ty
  ret void
}
