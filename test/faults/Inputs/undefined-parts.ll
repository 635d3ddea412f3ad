; One side of a divergent switch uses only part of a vector that the other keeps.
; llc: -mcpu=gfx908 -O3 -wavesel-disable-tuning=flat-regions
; workaround: undefined-parts
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr inbounds i64, ptr addrspace(1) %in, i32 %id
  %word = load i64, ptr addrspace(1) %at
  %bits = trunc i64 %word to i48
  %halves = bitcast i48 %bits to <3 x i16>
  switch i32 %id, label %end [ i32 2, label %loop
                               i32 1, label %other ]
loop:
  %count = phi i32 [ %id, %entry ], [ 0, %loop ]
  %carried = phi <3 x i16> [ %halves, %entry ], [ zeroinitializer, %loop ]
  %mixed = mul i32 %count, 89865061
  %flag = and i32 %mixed, 262144
  %done = icmp eq i32 %flag, 0
  br i1 %done, label %end, label %loop
other:
  br label %end
end:
  %all = phi <3 x i16> [ zeroinitializer, %other ], [ %halves, %entry ], [ %carried, %loop ]
  %first = extractelement <3 x i16> %all, i32 0
  %wide = zext i16 %first to i32
  store i32 %wide, ptr addrspace(1) %out
  ret void
}
