; A descriptor is waited for where it is used, after the first export.
; llc: -O3 -mcpu=gfx1100
; ring must: exp prim[\s\S]*lgkmcnt
; ring never: lgkmcnt[\s\S]*exp prim
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_gs void @ring(ptr addrspace(4) inreg %rings, i32 %lane, float %x) {
entry:
  %d = load <4 x i32>, ptr addrspace(4) %rings, align 4, !invariant.load !0
  %w = extractelement <4 x i32> %d, i64 1
  %s = or i32 %w, 1048576
  %ring = insertelement <4 x i32> %d, i32 %s, i64 1
  %first = icmp ult i32 %lane, 3
  br i1 %first, label %primitive, label %middle
primitive:
  call void @llvm.amdgcn.exp.f32(i32 20, i32 1, float %x, float poison, float poison, float poison, i1 true, i1 false)
  br label %middle
middle:
  %second = icmp ult i32 %lane, 8
  br i1 %second, label %use, label %done
use:
  call void @llvm.amdgcn.struct.buffer.store.f32(float %x, <4 x i32> %ring, i32 %lane, i32 0, i32 0, i32 0)
  br label %done
done:
  ret void
}
!0 = !{}
