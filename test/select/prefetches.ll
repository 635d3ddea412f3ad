; RUN: split-file %s %t
; RUN: %select -mcpu=gfx1250 %t/vector.ll | FileCheck %s --check-prefix=VECTOR
; RUN: %select -mcpu=gfx1201 %t/scalar.ll | FileCheck %s --check-prefix=SCALAR
; RUN: %select -mcpu=gfx1250 -O0 %t/scalar.ll | grep -c s_prefetch_data | grep -x 4
; RUN: not %llc -mcpu=gfx1201 %t/vector.ll 2>&1 | grep 'global.prefetch.*function: next_tile'

; A prefetch does not keep the accesses around it from a proof.
; RUN: wavesel check --mcpu=gfx1250 %t/vector.ll | grep "2 proved.* 0 unsupported"
; RUN: wavesel check --mcpu=gfx1201 %t/scalar.ll | grep "2 proved.* 0 unsupported"

;--- vector.ll
target triple = "amdgcn-amd-amdhsa"

; VECTOR-LABEL: next_tile:
; VECTOR-DAG: global_prefetch_b8 v0, s[0:1] offset:4096 scope:SCOPE_SE
; VECTOR-DAG: global_load_b32 v1, v0, s[0:1]{{$}}
define void @next_tile(ptr addrspace(1) inreg %base, i16 %lane) {
  %index = zext i16 %lane to i64
  %own = getelementptr inbounds i8, ptr addrspace(1) %base, i64 %index
  %next = getelementptr inbounds i8, ptr addrspace(1) %own, i64 4096
  call void @llvm.amdgcn.global.prefetch(ptr addrspace(1) %next, i32 8)
  %v = load i32, ptr addrspace(1) %own
  %w = add i32 %v, 1
  store i32 %w, ptr addrspace(1) %own
  ret void
}

; The chip would sign-extend this index.
; VECTOR-LABEL: any_index:
; VECTOR: global_prefetch_b8 v[{{[0-9:]+}}], off
define void @any_index(ptr addrspace(1) inreg %base, i32 %lane) {
  %index = zext i32 %lane to i64
  %own = getelementptr i8, ptr addrspace(1) %base, i64 %index
  call void @llvm.amdgcn.global.prefetch(ptr addrspace(1) %own, i32 8)
  ret void
}

; VECTOR-LABEL: flat:
; VECTOR: flat_prefetch_b8 v[0:1] offset:128 th:TH_LOAD_NT scope:SCOPE_SYS
define void @flat(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 128
  call void @llvm.amdgcn.flat.prefetch(ptr %q, i32 25)
  ret void
}

;--- scalar.ll
target triple = "amdgcn-amd-amdhsa"

; SCALAR-LABEL: lengths:
; SCALAR-DAG: s_prefetch_data s[0:1], 0x80, s2, 0
; SCALAR-DAG: s_prefetch_data s[0:1], 0x80, null, 31
define void @lengths(ptr addrspace(1) inreg %p, i32 inreg %length) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 128
  call void @llvm.amdgcn.s.prefetch.data.p1(ptr addrspace(1) %q, i32 %length)
  call void @llvm.amdgcn.s.prefetch.data.p1(ptr addrspace(1) %q, i32 31)
  %v = load volatile i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %q
  ret void
}

; A scalar access takes no negative offset.
; SCALAR-LABEL: backward:
; SCALAR: s_prefetch_data s[{{[0-9:]+}}], 0x0, null, 1
define void @backward(ptr addrspace(4) inreg %p) {
  %q = getelementptr i8, ptr addrspace(4) %p, i64 -64
  call void @llvm.amdgcn.s.prefetch.data.p4(ptr addrspace(4) %q, i32 1)
  ret void
}

; SCALAR-LABEL: divergent:
; SCALAR-COUNT-2: v_readfirstlane_b32
; SCALAR: s_prefetch_data s[{{[0-9:]+}}], 0x0, null, 2
define void @divergent(ptr %p) {
  call void @llvm.amdgcn.s.prefetch.data.p0(ptr %p, i32 2)
  ret void
}
