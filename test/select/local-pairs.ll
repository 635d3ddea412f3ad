; The selector itself joins two accesses to LDS, if nothing between them is in the way.
; RUN: %select -mcpu=gfx900 -stop-after=instruction-select %s | FileCheck %s
; RUN: %select -mcpu=hawaii -stop-after=instruction-select %s | FileCheck %s
; RUN: wavesel check --mcpu=hawaii %s
; RUN: wavesel check --mcpu=gfx1201 %s
; RUN: %llc -mcpu=gfx1030 -filetype=obj %s -o %t.o
; RUN: wavesel run %t.o --kernel=shuffled --grid=2 'u32[]:1,2,3,4' | grep ':4,3,2,1'
target triple = "amdgcn-amd-amdhsa"

@cells = addrspace(3) global [4096 x i64] poison

; CHECK-LABEL: name: near_and_far
; CHECK-DAG: DS_READ2_B32{{(_gfx9)?}} %{{[0-9]+}}, 1, 255, 0
; CHECK-DAG: DS_READ2ST64_B32{{(_gfx9)?}} %{{[0-9]+}}, 5, 255, 0
; CHECK-DAG: DS_WRITE2_B64{{(_gfx9)?}} %{{.*}}, 0, 255, 0
; CHECK-DAG: DS_WRITE2ST64_B64{{(_gfx9)?}} %{{.*}}, 5, 127, 0
define void @near_and_far(ptr addrspace(3) %p, i64 %x) {
  %pa = getelementptr nuw i8, ptr addrspace(3) %p, i32 1020
  %pb = getelementptr nuw i8, ptr addrspace(3) %p, i32 4
  %pc = getelementptr nuw i8, ptr addrspace(3) %p, i32 1280
  %pd = getelementptr nuw i8, ptr addrspace(3) %p, i32 65280
  %a = load i32, ptr addrspace(3) %pa
  %b = load i32, ptr addrspace(3) %pb
  %c = load i32, ptr addrspace(3) %pc
  %d = load i32, ptr addrspace(3) %pd
  %ab = sub i32 %a, %b
  %cd = sub i32 %c, %d
  %y = zext i32 %ab to i64
  %z = sext i32 %cd to i64
  %qb = getelementptr nuw i8, ptr addrspace(3) %p, i32 2040
  %qc = getelementptr nuw i8, ptr addrspace(3) %p, i32 2560
  %qd = getelementptr nuw i8, ptr addrspace(3) %p, i32 65024
  store i64 %x, ptr addrspace(3) %p
  store i64 %y, ptr addrspace(3) %qd
  store i64 %z, ptr addrspace(3) %qb
  store i64 %x, ptr addrspace(3) %qc
  ret void
}

; CHECK-LABEL: name: apart
; CHECK-NOT: DS_{{READ|WRITE}}2
define i32 @apart(ptr addrspace(3) %p, ptr addrspace(3) %other, ptr %flat) {
  %q = getelementptr nuw i8, ptr addrspace(3) %p, i32 8
  %r = getelementptr nuw i8, ptr addrspace(3) %p, i32 16
  %a = load i32, ptr addrspace(3) %p
  store i32 1, ptr addrspace(3) %other
  %b = load i32, ptr addrspace(3) %q
  store i32 2, ptr %flat
  %c = load i32, ptr addrspace(3) %r
  %d = load volatile i32, ptr addrspace(3) %p
  store i32 %a, ptr addrspace(3) %q
  store i32 %b, ptr addrspace(3) %other
  store i32 %c, ptr addrspace(3) %r
  %e = load i32, ptr %flat
  store i32 %d, ptr addrspace(3) %p
  ret i32 %e
}

; CHECK-LABEL: name: shuffled
; CHECK: DS_WRITE2ST64_B32
; CHECK: DS_READ2ST64_B32
define amdgpu_kernel void @shuffled(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <2 x i32>, ptr addrspace(1) %data, i32 %id
  %given = load <2 x i32>, ptr addrspace(1) %own
  %x = extractelement <2 x i32> %given, i32 0
  %y = extractelement <2 x i32> %given, i32 1
  %low = getelementptr inbounds i32, ptr addrspace(3) @cells, i32 %id
  %high = getelementptr inbounds nuw i8, ptr addrspace(3) %low, i32 2048
  store i32 %x, ptr addrspace(3) %high
  store i32 %y, ptr addrspace(3) %low
  fence syncscope("wavefront") acq_rel
  %peer = xor i32 %id, 1
  %first = getelementptr inbounds i32, ptr addrspace(3) @cells, i32 %peer
  %second = getelementptr inbounds nuw i8, ptr addrspace(3) %first, i32 2048
  %v = load i32, ptr addrspace(3) %second
  %u = load i32, ptr addrspace(3) %first
  %half = insertelement <2 x i32> poison, i32 %u, i32 0
  %both = insertelement <2 x i32> %half, i32 %v, i32 1
  store <2 x i32> %both, ptr addrspace(1) %own
  ret void
}
