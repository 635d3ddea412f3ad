; Values go in and come back as text, on both wave sizes, from each kind of input and selector.

; DEFINE: %{axpy} = --kernel=axpy --grid=5 f32:2.5 'f32[]:1,2,3,-4,inf' 'f32[6]:0.25'
; RUN: wavesel run %s %{axpy} | FileCheck %s --check-prefix=AXPY
; RUN: wavesel run - --mcpu=gfx900 -O0 %{axpy} < %s | FileCheck %s --check-prefix=AXPY
; RUN: wavesel run %s --mcpu=fiji --selector=dag %{axpy} | FileCheck %s --check-prefix=AXPY
; RUN: %llc -mcpu=gfx803 -filetype=obj %s -o %t.o
; RUN: wavesel run %t.o %{axpy} | FileCheck %s --check-prefix=AXPY
; RUN: ld.lld -shared %t.o -o %t.hsaco
; RUN: wavesel run %t.hsaco %{axpy} | FileCheck %s --check-prefix=AXPY
; AXPY:      argument 1 = f32[5]:1,2,3,-4,inf{{$}}
; AXPY-NEXT: argument 2 = f32[6]:2.75,5.25,7.75,-9.75,inf,0.25{{$}}
; AXPY-NEXT: executed {{[0-9]+}} instructions:

; RUN: wavesel run %t.hsaco %{axpy} --json | %python -m json.tool --compact \
; RUN:   | FileCheck %s --check-prefix=JSON
; JSON: "kernel":"axpy","chip":"gfx803","status":"finished"
; JSON-SAME: "argument":2,"type":"f32",{{.*}}"values":[2.75,5.25,7.75,-9.75,"inf",0.25]

; RUN: printf '\001\002\377\200' > "%t é.bin"
; RUN: wavesel run %t.hsaco --kernel=widen --grid=4 "u8[]:@%t é.bin" 'i16[4]' 'x32[4]' \
; RUN:   | FileCheck %s --check-prefix=WIDEN
; WIDEN:      argument 0 = u8[4]:1,2,255,128{{$}}
; WIDEN-NEXT: argument 1 = i16[4]:1,2,-1,-128{{$}}
; WIDEN-NEXT: argument 2 = x32[4]:0x00000001,0x00000002,0x000000ff,0x00000080{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @axpy(float %a, ptr addrspace(1) %x, ptr addrspace(1) %y) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %px = getelementptr float, ptr addrspace(1) %x, i32 %id
  %py = getelementptr float, ptr addrspace(1) %y, i32 %id
  %vx = load float, ptr addrspace(1) %px
  %vy = load float, ptr addrspace(1) %py
  %sum = call float @llvm.fma(float %a, float %vx, float %vy)
  store float %sum, ptr addrspace(1) %py
  ret void
}

define amdgpu_kernel void @widen(ptr addrspace(1) %in, ptr addrspace(1) %signed,
                                 ptr addrspace(1) %unsigned) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i8, ptr addrspace(1) %in, i32 %id
  %byte = load i8, ptr addrspace(1) %from
  %short = sext i8 %byte to i16
  %word = zext i8 %byte to i32
  %to.short = getelementptr i16, ptr addrspace(1) %signed, i32 %id
  %to.word = getelementptr i32, ptr addrspace(1) %unsigned, i32 %id
  store i16 %short, ptr addrspace(1) %to.short
  store i32 %word, ptr addrspace(1) %to.word
  ret void
}
