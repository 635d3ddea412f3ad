; Neighbouring arguments arrive by one load, which may span a gap but never an unknown page.
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s --implicit-check-not=s_load

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: in_two_blocks:
; CHECK: s_load_dwordx2 {{.*}}, 0x0
define amdgpu_kernel void @in_two_blocks() {
  %p = call align 8 dereferenceable(8) ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %a = load i32, ptr addrspace(4) %p, align 8, !invariant.load !{}
  %zero = icmp eq i32 %a, 0
  br i1 %zero, label %use, label %end
use:
  %q = getelementptr inbounds i8, ptr addrspace(4) %p, i64 4
  %b = load i32, ptr addrspace(4) %q, !invariant.load !{}
  call void asm sideeffect "", "s"(i32 %b)
  br label %end
end:
  ret void
}

; CHECK-LABEL: small_gap:
; CHECK: s_load_dwordx4 s[[[#FIRST:]]:{{[0-9]+}}], {{.*}}, 0x0
; CHECK: s_sub_i32 s{{[0-9]+}}, s[[#FIRST]], s[[#FIRST+3]]
define amdgpu_kernel void @small_gap(i32 %a, [2 x i32], i32 %b) {
  %v = sub i32 %a, %b
  call void asm sideeffect "", "s"(i32 %v)
  ret void
}

; CHECK-LABEL: larger_gap:
; CHECK: s_load_dwordx8 s[[[#FIRST:]]:{{[0-9]+}}], {{.*}}, 0x0
; CHECK: s_sub_i32 s{{[0-9]+}}, s[[#FIRST]], s[[#FIRST+5]]
define amdgpu_kernel void @larger_gap(i32 %a, [4 x i32], i32 %b) {
  %v = sub i32 %a, %b
  call void asm sideeffect "", "s"(i32 %v)
  ret void
}

; CHECK-LABEL: largest_gap:
; CHECK: s_load_dwordx16 s[[[#FIRST:]]:{{[0-9]+}}], {{.*}}, 0x0
; CHECK: s_sub_i32 s{{[0-9]+}}, s[[#FIRST]], s[[#FIRST+12]]
define amdgpu_kernel void @largest_gap(i32 %a, [11 x i32], i32 %b) {
  %v = sub i32 %a, %b
  call void asm sideeffect "", "s"(i32 %v)
  ret void
}

; Bytes 48 to 63 lie in a block of which nothing is known to be readable.
; CHECK-LABEL: would_overrun:
; CHECK-DAG: s_load_dword {{.*}}, 0x0
; CHECK-DAG: s_load_dword {{.*}}, 0x2c
define amdgpu_kernel void @would_overrun(i32 %a, [10 x i32], i32 %b) {
  %v = sub i32 %a, %b
  call void asm sideeffect "", "s"(i32 %v)
  ret void
}
