; The old and the new value of the loop would fill all VGPRs that a work-group of 1,024 leaves.
; workaround: long-phi
; llc: -mcpu=gfx908
; llc: -mcpu=gfx908 -O0
; run: --kernel=flip u64[16] u64[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1 i32:1 => 0,3,2,5,4,7,6,9,8,11,10,13,12,15,14,17
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @flip(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %trips) {
start:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %next = getelementptr i64, ptr addrspace(1) %own, i32 16
  %first = load <16 x i64>, ptr addrspace(1) %own, align 8
  %mask = load <16 x i64>, ptr addrspace(1) %next, align 8
  br label %loop
loop:
  %old = phi <16 x i64> [%first, %start], [%new, %loop]
  %trip = phi i32 [%id, %start], [%later, %loop]
  %flipped = xor <16 x i64> %old, %mask
  %new = freeze <16 x i64> %flipped
  %later = add i32 %trip, 1
  %again = icmp ult i32 %trip, %trips
  br i1 %again, label %loop, label %done
done:
  %back = call <16 x i64> @same(i32 0, <16 x i64> %old)
  %at = getelementptr <16 x i64>, ptr addrspace(1) %out, i32 %id
  store <16 x i64> %back, ptr addrspace(1) %at, align 8
  ret void
}
define internal <16 x i64> @same(i32 %unused, <16 x i64> %x) noinline {
  ret <16 x i64> %x
}
