; Minima and maxima that pass a NaN on take one instruction.
; llc: -mcpu=gfx950
; llc: -mcpu=gfx1250
; run: --kernel=two --grid=8 i32[8] i32[]:1065353216,1073741824,0,-2147483648,-2147483648,-2147483648,-8388608,-1065353216,2139095040,1065353216,2143289344,1065353216,1065353216,2143289344,1065353216,1073741824 => 1073741824,0,-2147483648,-1065353216,2139095040,2143289344,2143289344,1073741824
; two never: v_cndmask
; run: --kernel=three --grid=8 i32[8] i32[]:1065353216,1073741824,1077936128,0,-2147483648,-2147483648,-2147483648,-2147483648,0,-8388608,-1065353216,-8388608,2139095040,1065353216,1073741824,2143289344,1065353216,1073741824,1065353216,2143289344,1073741824,1065353216,1073741824,2143289344 => 1065353216,-2147483648,-2147483648,-8388608,1065353216,2143289344,2143289344,2143289344
; three must: v_minimum3_f32
; three never: (v_minimum[\s\S]*){2}
; run: --kernel=pairs --grid=8 i32[8] i32[]:1006648320,1073758208,1006632960,2113961984,2113961984,1006665728,2080439296,1006683136,-67077120,-1006617600,-2147451392,-2147468288,15360,-2147451392,1006648320,1073758208 => 1006648320,2113961984,2113961984,1006697472,-67093504,-2147451392,-2147451392,1006648320
; pairs never: v_cndmask
; run: --kernel=three_pairs --grid=8 i32[8] i32[]:1006648320,1073758208,2113946112,1006632960,2113961984,1073774592,2113961984,1006665728,1073741824,2080439296,1006683136,1073806336,-67077120,-1006617600,-67092480,-2147451392,-2147468288,16384,15360,-2147451392,-2147467264,1006648320,1073758208,1107328512 => 2113946112,2113929216,2113929216,2080424960,-1006601216,32256,32256,1107328512
; three_pairs must: v_pk_maximum3_f16
; three_pairs never: (v_pk_max[\s\S]*){2}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @two(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %aa = bitcast i32 %a to float
  %bb = bitcast i32 %b to float
  %m2 = call float @llvm.maximum(float %aa, float %bb)
  %r = bitcast float %m2 to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @three(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %aa = bitcast i32 %a to float
  %bb = bitcast i32 %b to float
  %cc = bitcast i32 %c to float
  %m2 = call float @llvm.minimum(float %aa, float %bb)
  %m3 = call float @llvm.minimum(float %cc, float %m2)
  %r = bitcast float %m3 to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @pairs(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %aa = bitcast i32 %a to <2 x half>
  %bb = bitcast i32 %b to <2 x half>
  %m2 = call <2 x half> @llvm.minimum(<2 x half> %aa, <2 x half> %bb)
  %r = bitcast <2 x half> %m2 to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @three_pairs(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %aa = bitcast i32 %a to <2 x half>
  %bb = bitcast i32 %b to <2 x half>
  %cc = bitcast i32 %c to <2 x half>
  %m2 = call <2 x half> @llvm.maximum(<2 x half> %aa, <2 x half> %bb)
  %m3 = call <2 x half> @llvm.maximum(<2 x half> %cc, <2 x half> %m2)
  %r = bitcast <2 x half> %m3 to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
