; One side of a divergent branch uses only part of a vector that the other keeps.
; llc: -mcpu=gfx908 -O3 -wavesel-disable-tuning=flat-regions
; workaround: undefined-parts
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr inbounds i64, ptr addrspace(1) %in, i32 %id
  %pair = load volatile <2 x i32>, ptr addrspace(1) %at
  %low = extractelement <2 x i32> %pair, i32 0
  %few = icmp ult i32 %id, 2
  br i1 %few, label %one, label %other
one:
  %tripled = mul i32 %low, 3
  store volatile i32 %tripled, ptr addrspace(1) %out
  %a = insertelement <2 x i32> %pair, i32 %tripled, i32 0
  br label %end
other:
  %flipped = xor i32 %low, 5
  store volatile i32 %flipped, ptr addrspace(1) %in
  %rare = icmp eq i32 %flipped, 9
  %b = insertelement <2 x i32> %pair, i32 %flipped, i32 0
  br i1 %rare, label %inner, label %rejoin
inner:
  %fresh = load volatile i32, ptr addrspace(1) %out
  %c = insertelement <2 x i32> %pair, i32 %fresh, i32 0
  br label %rejoin
rejoin:
  %d = phi <2 x i32> [ %b, %other ], [ %c, %inner ]
  br label %end
end:
  %all = phi <2 x i32> [ %a, %one ], [ %d, %rejoin ]
  %first = extractelement <2 x i32> %all, i32 0
  store i32 %first, ptr addrspace(1) %out
  ret void
}
