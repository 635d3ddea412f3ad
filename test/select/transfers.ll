; RUN: split-file %s %t
; RUN: %select -mcpu=gfx950 %t/gfx950.ll | FileCheck %s --check-prefix=GFX950
; RUN: %select -mcpu=gfx1250 %t/gfx1250.ll | FileCheck %s --check-prefix=GFX1250
; RUN: %select -mcpu=gfx1201 -mattr=+wavefrontsize64 %t/wave64.ll | FileCheck %s --check-prefix=WAVE64
; RUN: wavesel check --mcpu=gfx950 %t/transposed.ll
; RUN: %select -mcpu=gfx950 %t/transposed.ll | FileCheck %s --check-prefix=TRANSPOSED

; Another size of element is another transposition.
; RUN: %llc -mcpu=gfx950 -stop-after=instruction-select %t/transposed.ll -o - \
; RUN:   | sed s/TR_B16/TR_B8/ > %t/changed.mir
; RUN: not wavesel check %t/transposed.ll --against=%t/changed.mir

; LLVM would cut this offset to 16.
; RUN: sed 's/i32 16, i32 16,/i32 16, i32 8208,/' %t/gfx950.ll | not %llc -mcpu=gfx950 2>&1 \
; RUN:   | grep 'global.load.lds .*: the offset 8208 does not fit'
; RUN: sed 's/i32 -8,/i32 -8388609,/' %t/gfx1250.ll | not %llc -mcpu=gfx1250 2>&1 \
; RUN:   | grep 'from.lds.b32 .*: the offset -8388609 does not fit'

;--- transposed.ll
target triple = "amdgcn-amd-amdhsa"

; TRANSPOSED: ds_read_b64_tr_b16 v[0:1], v0 offset:512
define <4 x i16> @tile(ptr addrspace(3) %p) {
  %q = getelementptr i8, ptr addrspace(3) %p, i32 512
  %v = call <4 x i16> @llvm.amdgcn.ds.read.tr16.b64(ptr addrspace(3) %q)
  ret <4 x i16> %v
}

;--- gfx950.ll
target triple = "amdgcn-amd-amdhsa"

; The immediate counts in LDS too, so the 64 stays in the address.
; GFX950-LABEL: {{^}}to_lds:
; GFX950: s_mov_b32 m0, s2
; GFX950: global_load_lds_dwordx4 v0, s[0:1] offset:16 sc0
; GFX950: s_add_u32 s0, s0, 64
; GFX950: global_load_lds_dword v{{[0-9]+}}, s[0:1]{{$}}
define void @to_lds(ptr addrspace(1) inreg %p, ptr addrspace(3) inreg %lds, i32 %i) {
  %index = zext i32 %i to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %index
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %q, ptr addrspace(3) %lds, i32 16, i32 16, i32 1)
  %r = getelementptr i8, ptr addrspace(1) %p, i64 64
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %r, ptr addrspace(3) %lds, i32 4, i32 0, i32 0)
  ret void
}

; A flat pointer is taken for a global one.
; GFX950-LABEL: {{^}}from_flat:
; GFX950: global_load_lds_dword v[0:1], off offset:16
define void @from_flat(ptr %p, ptr addrspace(3) inreg %lds) {
  call void @llvm.amdgcn.load.to.lds.p0(ptr %p, ptr addrspace(3) %lds, i32 4, i32 16, i32 0)
  ret void
}

; GFX950-LABEL: {{^}}then_read:
; GFX950: global_load_lds_dword v[0:1], off{{$}}
; GFX950: s_waitcnt vmcnt(0)
; GFX950: ds_read_b32
define i32 @then_read(ptr addrspace(1) %p, ptr addrspace(3) inreg %lds) {
  call void @llvm.amdgcn.load.to.lds(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 4, i32 0, i32 0)
  %v = load i32, ptr addrspace(3) %lds
  ret i32 %v
}

;--- gfx1250.ll
target triple = "amdgcn-amd-amdpal"

; GFX1250-LABEL: {{^}}asynchronous:
; GFX1250: global_load_async_to_lds_b128 v0, v[2:3], off offset:32 th:TH_LOAD_NT
; GFX1250: global_store_async_from_lds_b32 v{{[0-9]+}}, v0, s[0:1] offset:-8
define void @asynchronous(ptr addrspace(3) %lds, i32 %unused, ptr addrspace(1) %p, ptr addrspace(1) inreg %out) {
  call void @llvm.amdgcn.global.load.async.to.lds.b128(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 32, i32 1)
  call void @llvm.amdgcn.global.store.async.from.lds.b32(ptr addrspace(1) %out, ptr addrspace(3) %lds, i32 -8, i32 0)
  ret void
}

; GFX1250-LABEL: {{^}}tiles:
; GFX1250-DAG: global_load_tr6_b96 v[{{.*}}], v[0:1], off offset:96
; GFX1250-DAG: ds_load_tr16_b128 v[{{.*}}], v{{[0-9]+}} offset:48
define {<3 x i32>, <8 x i16>} @tiles(ptr addrspace(1) %p, ptr addrspace(3) %lds) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 96
  %a = call <3 x i32> @llvm.amdgcn.global.load.tr6.b96(ptr addrspace(1) %q)
  %at = getelementptr i8, ptr addrspace(3) %lds, i32 48
  %b = call <8 x i16> @llvm.amdgcn.ds.load.tr16.b128(ptr addrspace(3) %at)
  %first = insertvalue {<3 x i32>, <8 x i16>} poison, <3 x i32> %a, 0
  %both = insertvalue {<3 x i32>, <8 x i16>} %first, <8 x i16> %b, 1
  ret {<3 x i32>, <8 x i16>} %both
}

; GFX1250-LABEL: {{^}}monitored:
; GFX1250-DAG: global_load_monitor_b64 v[{{.*}}], v{{[0-9]+}}, s[0:1] offset:32 th:TH_LOAD_NT
; GFX1250-DAG: flat_load_monitor_b32 v{{[0-9]+}}, v[{{.*}}]{{$}}
define {<2 x i32>, i32} @monitored(ptr addrspace(1) inreg %p, ptr %flat) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 32
  %a = call <2 x i32> @llvm.amdgcn.global.load.monitor.b64(ptr addrspace(1) %q, i32 1)
  %b = call i32 @llvm.amdgcn.flat.load.monitor.b32(ptr %flat, i32 0)
  %first = insertvalue {<2 x i32>, i32} poison, <2 x i32> %a, 0
  %both = insertvalue {<2 x i32>, i32} %first, i32 %b, 1
  ret {<2 x i32>, i32} %both
}

; GFX1250-LABEL: {{^}}clustered:
; GFX1250: s_mov_b32 m0, s0
; GFX1250: cluster_load_b32 v{{[0-9]+}}, v[0:1], off offset:-16
; GFX1250: s_mov_b32 m0, 3
; GFX1250: cluster_load_async_to_lds_b128 v2, v[0:1], off offset:8
define i32 @clustered(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 inreg %groups) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 -16
  %v = call i32 @llvm.amdgcn.cluster.load.b32(ptr addrspace(1) %q, i32 0, i32 %groups)
  call void @llvm.amdgcn.cluster.load.async.to.lds.b128(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 8, i32 0, i32 3)
  ret i32 %v
}

; GFX1250-LABEL: {{^}}tensors:
; GFX1250: tensor_load_to_lds s[0:3], s[4:11] th:TH_LOAD_NT{{$}}
; GFX1250: tensor_store_from_lds s[0:3], s[4:11], s[12:15], s[0:3]{{$}}
define amdgpu_cs void @tensors(<4 x i32> inreg %a, <8 x i32> inreg %b, <4 x i32> inreg %c) {
  call void @llvm.amdgcn.tensor.load.to.lds.d2(<4 x i32> %a, <8 x i32> %b, i32 1)
  call void @llvm.amdgcn.tensor.store.from.lds(<4 x i32> %a, <8 x i32> %b, <4 x i32> %c, <4 x i32> %a, i32 0)
  ret void
}

;--- wave64.ll
target triple = "amdgcn-amd-amdhsa"

; WAVE64: global_load_tr_b128 v[0:1], v[0:1], off offset:16
define <4 x i16> @tile(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 16
  %v = call <4 x i16> @llvm.amdgcn.global.load.tr.b128(ptr addrspace(1) %q)
  ret <4 x i16> %v
}
