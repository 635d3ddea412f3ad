; Counters in LDS, and gfx1250's monitor, cluster and tensor forms.

; RUN: split-file %s %t
; RUN: wavesel check --mcpu=gfx900 %t/counters.ll
; RUN: %llc -mcpu=gfx900 -stop-after=instruction-select %t/counters.ll -o %t/counters.mir
; RUN: sed 's/DS_APPEND 16/DS_APPEND 20/' %t/counters.mir > %t/changed.mir
; RUN: not wavesel check %t/counters.ll --against=%t/changed.mir | grep 'wrong: @count'
; RUN: sed 's/DS_CONSUME/DS_APPEND/' %t/counters.mir > %t/changed.mir
; RUN: not wavesel check %t/counters.ll --against=%t/changed.mir | grep 'unsupported: @count'

; The sign that a register's field is given is no difference.
; RUN: wavesel check --mcpu=gfx900 %root/test/faults/Inputs/whole-register-field.ll

; RUN: wavesel check --mcpu=gfx1250 %t/loads.ll
; A function awaits no image or export of its caller, as this chip has none.
; RUN: %llc -mcpu=gfx1250 -filetype=obj %t/loads.ll -o %t/loads.o
; RUN: not wavesel audit %t/loads.o | grep 'findings: 0 wrong'
; RUN: %llc -mcpu=gfx1250 -stop-after=instruction-select %t/loads.ll -o %t/loads.mir
; DEFINE: %{check} = not wavesel check %t/loads.ll --against=%t/changed.mir
; RUN: sed '/GLOBAL_LOAD_MONITOR/s/, 32, 1,/, 36, 1,/' %t/loads.mir > %t/changed.mir
; RUN: %{check} | grep 'wrong: @monitored'
; RUN: sed '/GLOBAL_LOAD_MONITOR/s/, 32, 1,/, 32, 0,/' %t/loads.mir > %t/changed.mir
; RUN: %{check} | grep 'wrong: @monitored'
; RUN: sed '/FLAT_LOAD_MONITOR/s/, 8, 0,/, 0, 0,/' %t/loads.mir > %t/changed.mir
; RUN: %{check} | grep 'wrong: @monitored'
; RUN: sed 's/S_MOV_B32 3$/S_MOV_B32 1/' %t/loads.mir > %t/changed.mir
; RUN: %{check} | grep 'wrong: @clustered'
; RUN: sed '/TENSOR_LOAD/s/, 0, 1,/, 0, 0,/' %t/loads.mir > %t/changed.mir
; RUN: %{check} | grep 'unsupported: @tensors'

;--- counters.ll
target triple = "amdgcn-amd-amdhsa"

define i32 @count(ptr addrspace(3) inreg %lds) {
  %tail = getelementptr inbounds i8, ptr addrspace(3) %lds, i32 16
  %added = call i32 @llvm.amdgcn.ds.append(ptr addrspace(3) %tail, i1 false)
  %taken = call i32 @llvm.amdgcn.ds.consume(ptr addrspace(3) %lds, i1 false)
  %gap = sub i32 %added, %taken
  ret i32 %gap
}

;--- loads.ll
target triple = "amdgcn-amd-amdhsa"

define i32 @monitored(ptr addrspace(1) inreg %p, ptr %flat, i32 %lane) {
  %index = sext i32 %lane to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 32
  %a = call i32 @llvm.amdgcn.global.load.monitor.b32(ptr addrspace(1) %q, i32 1)
  %r = getelementptr inbounds i8, ptr %flat, i64 8
  %b = call i32 @llvm.amdgcn.flat.load.monitor.b32(ptr %r, i32 0)
  %s = getelementptr i32, ptr addrspace(1) %p, i64 %index
  %c = call i32 @llvm.amdgcn.global.load.monitor.b32(ptr addrspace(1) %s, i32 0)
  %gap = sub i32 %a, %b
  %all = xor i32 %gap, %c
  ret i32 %all
}

define i32 @clustered(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 inreg %groups) {
  %q = getelementptr i8, ptr addrspace(1) %p, i64 -16
  %v = call i32 @llvm.amdgcn.cluster.load.b32(ptr addrspace(1) %q, i32 0, i32 %groups)
  call void @llvm.amdgcn.cluster.load.async.to.lds.b128(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 8, i32 0, i32 3)
  ret i32 %v
}

define void @tensors(<4 x i32> inreg %a, <8 x i32> inreg %b, <4 x i32> inreg %c) {
  call void @llvm.amdgcn.tensor.load.to.lds.d2(<4 x i32> %a, <8 x i32> %b, i32 1)
  call void @llvm.amdgcn.tensor.store.from.lds(<4 x i32> %a, <8 x i32> %b, <4 x i32> %c, <4 x i32> %a, i32 0)
  ret void
}
