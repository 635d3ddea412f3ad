; The padding of a widened load covers what another load reads, unless the 32-bit pointer wraps.
; RUN: wavesel check --mcpu=gfx900 %s | FileCheck %s
; CHECK: accesses: {{.*}} proved, 0 wrong, 0 timeout, 0 unsupported
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_cs void @main(ptr addrspace(6) inreg %unused, ptr addrspace(6) inreg noalias %table,
                            ptr addrspace(1) inreg %out, i1 %more) "amdgpu-32bit-address-high-bits"="0xffff8000" {
  %pair.at = getelementptr i8, ptr addrspace(6) %table, i32 48
  %pair = load <2 x i32>, ptr addrspace(6) %pair.at, align 8, !invariant.load !{}
  store <2 x i32> %pair, ptr addrspace(1) %out
  br i1 %more, label %then, label %done
then:
  %row.at = getelementptr i8, ptr addrspace(6) %table, i32 24
  %row = load <6 x i32>, ptr addrspace(6) %row.at, align 16, !invariant.load !{}
  store <6 x i32> %row, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
