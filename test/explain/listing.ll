; RUN: wavesel explain %s --mcpu=gfx1030 | FileCheck %s
; RUN: wavesel explain %s --mcpu=gfx1030 --assume=none | FileCheck %s --check-prefix=NONE
; RUN: wavesel explain %s --mcpu=tahiti --mtriple=amdgcn-mesa-mesa3d | FileCheck %s --check-prefix=GFX6

; Offsets, bytes and relocations are those of llc's object file.
; RUN: %llc -mcpu=gfx1030 -filetype=obj %s -o %t.o
; RUN: wavesel explain %s --mcpu=gfx1030 --json > %t.json
; RUN: llvm-objdump -dr %t.o | %python %S/Inputs/same_as_objdump.py %t.json

target triple = "amdgcn-amd-amdhsa"

@"a; \22b\22" = external hidden addrspace(1) global i32

; CHECK-LABEL: arguments:
; CHECK:      s_load_dwordx8 {{.*}} ; scalar_window_x8, scalar_piece_x8, sload_imm
; CHECK-NEXT:   ; kernel arguments
; CHECK-NOT:    listing.ll
; CHECK:      s_load_dword {{.*}} ; scalar_piece_dword, sload_imm
; CHECK-NEXT:   ; {{.*}}listing.ll:[[@LINE+5]]: %v = load i32, ptr addrspace(1) %in
; GFX6-LABEL: arguments:
; GFX6-NEXT:  0000 ; 256 bytes of data
; GFX6:       E0700000 {{[0-9A-F]+}} buffer_store_dword {{.*}} ; vector_piece_dword, addr64_uniform
define amdgpu_kernel void @arguments(ptr addrspace(1) %in, i64 %unused, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) %in
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}"symbols; \"é\"":
; CHECK:      s_add_u32 {{.*}}"a; \"b\""@rel32@lo+4
; CHECK-NEXT:   R_AMDGPU_REL32_LO a; "b"+4
; CHECK:        ; wave barrier
; CHECK:        ; s_nop 3
; CHECK-NEXT:   ; .long 7
; CHECK-NEXT: BF800003 00000007 ; 8 bytes of inline assembly
define amdgpu_ps void @"symbols; \22é\22"(i32 %v) {
  store i32 %v, ptr addrspace(1) @"a; \22b\22"
  call void @llvm.amdgcn.wave.barrier()
  call void asm sideeffect "s_nop 3\0A.long 7", ""()
  ret void
}

; Loads in a clause, and loads that LLVM joins, keep their stories.
; CHECK-LABEL: neighbours:
; CHECK:      s_clause
; CHECK-NEXT: buffer_load_dwordx2
; CHECK-DAG:    %a = call
; CHECK-DAG:    %b = call
; CHECK-DAG:    LLVM joined neighbouring accesses
; CHECK:      buffer_load_dword {{.*}}offset:400 ; {{.*}}buffer_fold_constant, buffer_offset
; CHECK-NEXT:   %c = call
define amdgpu_ps <3 x float> @neighbours(<4 x i32> inreg %rsrc) {
  %a = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %rsrc, i32 0, i32 0, i32 0)
  %b = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %rsrc, i32 4, i32 0, i32 0)
  %c = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %rsrc, i32 400, i32 0, i32 0)
  %v0 = insertelement <3 x float> poison, float %a, i32 0
  %v1 = insertelement <3 x float> %v0, float %b, i32 1
  %v2 = insertelement <3 x float> %v1, float %c, i32 2
  ret <3 x float> %v2
}

; CHECK-LABEL: assumptions:
; CHECK:      buffer_load_dword {{.*}}offset:16 ; sbuffer_to_vector, buffer_piece_dword, waterfall, {{.*}}buffer_fold_add, buffer_offen
; CHECK-NEXT:   llvm.amdgcn.s.buffer.load
; CHECK-NEXT:   ; an operand that must be in SGPRs differs between lanes
; CHECK-NEXT:   ; assuming plain-descriptor, voffset-wraps
; NONE-LABEL: assumptions:
; NONE-NOT:     assuming
; NONE:         ; refused sbuffer_to_vector, which needs (Assume PlainDescriptor)
; NONE-NEXT:    ; assume plain-descriptor
; NONE-NOT:     assuming
define amdgpu_ps float @assumptions(<4 x i32> %rsrc, i32 %i) {
  %at = add i32 %i, 16
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 %at, i32 0)
  ret float %v
}

; CHECK-LABEL: local:
; CHECK:      ds_read_b32 {{.*}} ; local_offset
; CHECK-NEXT:   %v = load float, ptr addrspace(3) %p
define amdgpu_ps float @local(ptr addrspace(3) %p) {
  %v = load float, ptr addrspace(3) %p
  ret float %v
}
