; gfx1250 sign-extends the offset beside a scalar base. A branch can show that this does no harm.
; RUN: %select -mcpu=gfx1250 %s | FileCheck %s
; RUN: wavesel check --mcpu=gfx1250 %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}bounded:
; CHECK: global_store_b32 v{{[0-9]+}}, v1, s[0:1]
define void @bounded(ptr addrspace(1) inreg %p, i32 %i, i32 %v) {
  %small = icmp ult i32 %i, 1000
  br i1 %small, label %store, label %end
store:
  %index = zext i32 %i to i64
  %q = getelementptr i32, ptr addrspace(1) %p, i64 %index
  store i32 %v, ptr addrspace(1) %q
  br label %end
end:
  ret void
}

; CHECK-LABEL: {{^}}unbounded:
; CHECK: global_store_b8 v[{{.*}}], v{{[0-9]+}}, off
define void @unbounded(ptr addrspace(1) inreg %p, i32 %i, i8 %v) {
  %small = icmp ule i32 %i, 2147483648
  br i1 %small, label %store, label %end
store:
  %index = zext i32 %i to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %index
  store i8 %v, ptr addrspace(1) %q
  br label %end
end:
  ret void
}
