; A copy to or from LDS is proved, and no change to one of its fields is.

; RUN: split-file %s %t
; RUN: wavesel check --mcpu=gfx942 %t/fills.ll
; RUN: wavesel check --mcpu=gfx1030 --selector=dag %t/fills.ll
; RUN: wavesel check --mcpu=gfx1250 %t/asynchronous.ll

; DEFINE: %{edit} =
; DEFINE: %{refute} = sed %{edit} %t/right.mir > %t/changed.mir \
; DEFINE:   && not wavesel check %t/source.ll --against=%t/changed.mir

; RUN: cp %t/fills.ll %t/source.ll
; RUN: %llc -mcpu=gfx942 -stop-after=instruction-select %t/source.ll -o %t/right.mir
; REDEFINE: %{edit} = '/LOAD_LDS_DWORD/s/, 16, 1,/, 20, 1,/'
; RUN: %{refute} | grep 'wrong: @by_pointer: the address differs'
; REDEFINE: %{edit} = '/LOAD_LDS_DWORD/s/, 16, 1,/, 16, 0,/'
; RUN: %{refute} | grep 'wrong: @by_pointer: the cache policy differs'
; REDEFINE: %{edit} = 's/m0 = COPY .*/m0 = S_MOV_B32 0/'
; RUN: %{refute} | grep 'wrong: @by_resource: the address differs'
; REDEFINE: %{edit} = s/LOAD_USHORT_LDS/LOAD_SSHORT_LDS/
; RUN: %{refute} | grep 'wrong: @by_resource: the stored value differs'
; REDEFINE: %{edit} = /LOAD_USHORT_LDS/d
; RUN: %{refute} | grep 'wrong: @by_resource: the store is lost'

; RUN: cp %t/asynchronous.ll %t/source.ll
; RUN: %llc -mcpu=gfx1250 -stop-after=instruction-select %t/source.ll -o %t/right.mir
; REDEFINE: %{edit} = '/FROM_LDS/s/, -8, 0,/, 8, 0,/'
; RUN: %{refute} | grep 'wrong: @there_and_back: the address differs'

;--- fills.ll
target triple = "amdgcn-amd-amdhsa"

define void @by_pointer(ptr addrspace(1) inreg %p, ptr addrspace(3) %lds, i32 %i) {
  %index = zext i32 %i to i64
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %index
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %q, ptr addrspace(3) %lds, i32 4, i32 16, i32 1)
  ret void
}

define i32 @by_resource(ptr addrspace(8) inreg %r, ptr addrspace(3) inreg %lds, i32 %i, i32 inreg %s) {
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %r, ptr addrspace(3) %lds, i32 2, i32 %i, i32 %s, i32 8, i32 0)
  %v = load i32, ptr addrspace(3) %lds
  ret i32 %v
}

define void @by_index(ptr addrspace(8) inreg %r, ptr addrspace(3) %lds, i32 %i, i32 %j) {
  call void @llvm.amdgcn.struct.ptr.buffer.load.lds(ptr addrspace(8) %r, ptr addrspace(3) %lds, i32 4, i32 %j, i32 %i, i32 0, i32 4, i32 2)
  ret void
}

;--- asynchronous.ll
target triple = "amdgcn-amd-amdhsa"

define void @there_and_back(ptr addrspace(3) %lds, ptr addrspace(1) %p, ptr addrspace(1) inreg %out) {
  call void @llvm.amdgcn.global.load.async.to.lds.b8(ptr addrspace(1) %p, ptr addrspace(3) %lds, i32 32, i32 1)
  call void @llvm.amdgcn.s.wait.asynccnt(i16 0)
  call void @llvm.amdgcn.global.store.async.from.lds.b64(ptr addrspace(1) %out, ptr addrspace(3) %lds, i32 -8, i32 0)
  ret void
}
