; LLVM moves both private variables to LDS, beside the kernel's own.
; RUN: %select -mcpu=gfx900 %s | FileCheck %s
; RUN: wavesel check --mcpu=gfx900 --stage=object %s | grep 'functions: 1 proved'
; RUN: %select -mcpu=gfx1100 -filetype=obj %s > %t.o
; RUN: wavesel run %t.o --grid=64 'u32[64]' u32:1 | FileCheck %s --check-prefix=VALUES

; 65 bytes, padding to 8, and then 24 and 16 for each of 64 lanes.
; CHECK: .amdhsa_group_segment_fixed_size 2632
; VALUES: 7,9,11,13,{{.*}},131,133
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [65 x i8] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) "amdgpu-flat-work-group-size"="1,64" "amdgpu-waves-per-eu"="1,1" {
  %words = alloca {i16, [3 x i32]}, align 4, addrspace(5)
  %longs = alloca {i8, [2 x i64]}, align 8, addrspace(5)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %byte = trunc i32 %lane to i8
  %in.tile = getelementptr inbounds i8, ptr addrspace(3) @tile, i32 %lane
  store volatile i8 %byte, ptr addrspace(3) %in.tile
  %nth.word = getelementptr inbounds i32, ptr addrspace(5) %words, i32 %n
  store i32 %lane, ptr addrspace(5) %nth.word
  %nth.long = getelementptr inbounds i64, ptr addrspace(5) %longs, i32 %n
  store i64 7, ptr addrspace(5) %nth.long

  %second.word = getelementptr inbounds i8, ptr addrspace(5) %words, i32 4
  %a = load i32, ptr addrspace(5) %second.word
  %second.long = getelementptr inbounds i8, ptr addrspace(5) %longs, i32 8
  %b = load i32, ptr addrspace(5) %second.long
  %again = load volatile i8, ptr addrspace(3) %in.tile
  %c = zext i8 %again to i32
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %c
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %sum, ptr addrspace(1) %own
  ret void
}
