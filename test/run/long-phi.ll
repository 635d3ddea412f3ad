; A variable index needs a row of 32 VGPRs, but the phi does not. Two rows would be all that a
; work-group of 1,024 leaves.

; RUN: %llc -mcpu=gfx900 %s -o - | grep 'ScratchSize: 0'
; RUN: %llc -mcpu=gfx900 -filetype=obj %s -o %t.o
; RUN: wavesel run %t.o 'u64[1]' 'u64[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16' i32:1 i32:10 \
; RUN:   | grep -xF 'argument 0 = u64[1]:4'

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @picked(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %trips, i32 %index) {
start:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %read = load <16 x i64>, ptr addrspace(1) %own, align 8
  %first = shufflevector <16 x i64> %read, <16 x i64> splat (i64 1), <16 x i32> <i32 10, i32 poison, i32 4, i32 poison, i32 4, i32 poison, i32 8, i32 poison, i32 16, i32 9, i32 3, i32 10, i32 7, i32 poison, i32 0, i32 8>
  br label %loop
loop:
  %old = phi <16 x i64> [%first, %start], [zeroinitializer, %loop]
  %trip = phi i32 [0, %start], [%later, %loop]
  %later = add i32 %trip, 1
  %again = icmp ult i32 %trip, %trips
  br i1 %again, label %loop, label %done
done:
  %gaps = sub <16 x i64> %first, %old
  %gap = extractelement <16 x i64> %gaps, i32 %index
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %gap, ptr addrspace(1) %at
  ret void
}
