; RUN: %select -mcpu=gfx900 %s | FileCheck %s
; RUN: %select -mcpu=gfx900 -stop-after=instruction-select %s | FileCheck %s --check-prefix=MIR
; RUN: %select -mcpu=tahiti -stop-after=instruction-select %s | FileCheck %s --check-prefix=GFX6
; RUN: %select -mcpu=gfx900 -filetype=obj %s | llvm-readobj -r - | FileCheck %s --check-prefix=ELF

; ELF: .rel.text {
; ELF-NEXT: R_AMDGPU_ABS32_LO colour{{$}}
; ELF-NEXT: R_AMDGPU_ABS32_LO slot{{$}}
; ELF-NEXT: R_AMDGPU_ABS32_LO field{{$}}
; ELF-NEXT: }

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: in_vgpr:
; CHECK: v_mov_b32_e32 v0, colour@abs32@lo
; CHECK-NEXT: exp mrt0 v0,
define amdgpu_ps void @in_vgpr() {
  %bits = call i32 @llvm.amdgcn.reloc.constant(metadata !{!"colour"})
  %v = bitcast i32 %bits to float
  call void @llvm.amdgcn.exp(i32 0, i32 1, float %v, float poison, float poison, float poison,
                             i1 true, i1 true)
  ret void
}

; The table lies in the same 4 GiB as the code. Further metadata operands are the front end's.
; CHECK-LABEL: descriptor:
; CHECK: s_mov_b32 [[SLOT:s[0-9]+]], slot@abs32@lo
; CHECK: s_load_dwordx4 {{.*}}, [[SLOT]] offset:0x0
; MIR-LABEL: name: descriptor
; MIR: [[SLOT:%[0-9]+]]:sreg_32 = S_MOV_B32 target-flags(amdgpu-abs32-lo) @slot
; MIR: sgpr_128 = S_LOAD_DWORDX4_SGPR_IMM %{{[0-9]+}}, [[SLOT]], 0, 0 :: (invariant load
; GFX6-LABEL: name: descriptor
; GFX6: [[SLOT:%[0-9]+]]:sreg_32 = S_MOV_B32 target-flags(amdgpu-abs32-lo) @slot
; GFX6: sgpr_128 = S_LOAD_DWORDX4_SGPR %{{[0-9]+}}, [[SLOT]], 0 :: (invariant load
define amdgpu_cs i32 @descriptor(i32 inreg %low) {
  %pc = call i64 @llvm.amdgcn.s.getpc()
  %halves = bitcast i64 %pc to <2 x i32>
  %joined = insertelement <2 x i32> %halves, i32 %low, i32 0
  %address = bitcast <2 x i32> %joined to i64
  %table = inttoptr i64 %address to ptr addrspace(4)
  %slot = call i32 @llvm.amdgcn.reloc.constant(metadata !{!"slot", i32 7})
  %wide = zext i32 %slot to i64
  %place = getelementptr i8, ptr addrspace(4) %table, i64 %wide
  %rsrc = load <4 x i32>, ptr addrspace(4) %place, !invariant.load !{}
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 0, i32 0)
  ret i32 %v
}

; CHECK-LABEL: with_constant:
; CHECK: s_mov_b32 [[FIELD:s[0-9]+]], field@abs32@lo
; CHECK: s_buffer_load_dword s0, s[0:3], [[FIELD]] offset:0x18
define amdgpu_cs i32 @with_constant(<4 x i32> inreg %rsrc) {
  %field = call i32 @llvm.amdgcn.reloc.constant(metadata !{!"field"})
  %sum = add nuw i32 %field, 24
  %v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 %sum, i32 0)
  ret i32 %v
}
