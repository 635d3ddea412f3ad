; One scalar load for each width that the chip has.
; RUN: %select -mcpu=tahiti %s | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %select -mcpu=gfx1030 %s | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %select -mcpu=gfx1201 %s | FileCheck %s --check-prefixes=CHECK,GFX12

; With XNACK, a load that may straddle two pages keeps its address intact.
; RUN: %select -mcpu=gfx900 -mattr=+xnack -stop-after=instruction-select %s \
; RUN:   | FileCheck %s --check-prefix=XNACK
; RUN: %select -mcpu=gfx900 -mattr=-xnack -stop-after=instruction-select %s \
; RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=_ec
; PLAIN: S_LOAD_DWORDX2_IMM

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: x2:
; CHECK: s_load_{{dwordx2|b64}} s[0:1], s[0:1], 0x0
; XNACK-LABEL: name: x2
; XNACK: early-clobber {{.*}} = S_LOAD_DWORDX2_IMM_ec
define amdgpu_ps <2 x i32> @x2(ptr addrspace(4) inreg %p) {
  %v = load <2 x i32>, ptr addrspace(4) %p, align 4
  ret <2 x i32> %v
}

; The fourth dword may be on a page that is not mapped.
; CHECK-LABEL: x3:
; OLD-DAG: s_load_dwordx2 {{.*}}, 0x0
; OLD-DAG: s_load_dword {{.*}}, 0x{{2|8}}
; GFX12: s_load_b96 s[0:2]
define amdgpu_ps <3 x i32> @x3(ptr addrspace(4) inreg %p) {
  %v = load <3 x i32>, ptr addrspace(4) %p, align 4
  ret <3 x i32> %v
}

; CHECK-LABEL: x3_aligned:
; OLD: s_load_dwordx4 s[0:3]
; GFX12: s_load_b96 s[0:2]
define amdgpu_ps <3 x i32> @x3_aligned(ptr addrspace(4) inreg %p) {
  %v = load <3 x i32>, ptr addrspace(4) %p, align 16
  ret <3 x i32> %v
}

; CHECK-LABEL: x4:
; CHECK: s_load_{{dwordx4|b128}} s[0:3]
; XNACK-LABEL: name: x4
; XNACK: = S_LOAD_DWORDX4_IMM %
define amdgpu_ps <4 x i32> @x4(ptr addrspace(4) inreg %p) {
  %v = load <4 x i32>, ptr addrspace(4) %p, align 16
  ret <4 x i32> %v
}

; CHECK-LABEL: x7_aligned:
; CHECK: s_load_{{dwordx8|b256}} s[0:7]
define amdgpu_ps <7 x i32> @x7_aligned(ptr addrspace(4) inreg %p) {
  %v = load <7 x i32>, ptr addrspace(4) %p, align 32
  ret <7 x i32> %v
}

; CHECK-LABEL: x16:
; CHECK: s_load_{{dwordx16|b512}} s[0:15]
define amdgpu_ps <16 x i32> @x16(ptr addrspace(4) inreg %p) {
  %v = load <16 x i32>, ptr addrspace(4) %p, align 4
  ret <16 x i32> %v
}

; CHECK-LABEL: signed_byte:
; OLD: {{buffer|global}}_load_sbyte
; GFX12: s_load_i8 s0
define amdgpu_ps i32 @signed_byte(ptr addrspace(4) inreg %p) {
  %v = load i8, ptr addrspace(4) %p
  %wide = sext i8 %v to i32
  ret i32 %wide
}

; CHECK-LABEL: aligned_short:
; OLD: s_load_dword [[ALL:s[0-9]+]]
; OLD: s_and_b32 s0, [[ALL]], 0xffff
; GFX12: s_load_u16 s0
define amdgpu_ps i32 @aligned_short(ptr addrspace(4) inreg %p) {
  %v = load i16, ptr addrspace(4) %p, align 4
  %wide = zext i16 %v to i32
  ret i32 %wide
}

; CHECK-LABEL: buffer_x3:
; OLD: s_buffer_load_dwordx4 s[0:3]
; GFX12: s_buffer_load_b96 s[0:2]
define amdgpu_ps <3 x i32> @buffer_x3(<4 x i32> inreg %rsrc) {
  %v = call <3 x i32> @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 0, i32 0)
  ret <3 x i32> %v
}

; CHECK-LABEL: buffer_x26:
; CHECK-DAG: s_buffer_load_{{dwordx16|b512}} {{.*}}, 0x0
; CHECK-DAG: s_buffer_load_{{dwordx16|b512}} {{.*}}, 0x{{10|40}}
; XNACK-LABEL: name: buffer_x26
; XNACK: S_BUFFER_LOAD_DWORDX16_IMM_ec
define amdgpu_ps <26 x i32> @buffer_x26(<4 x i32> inreg %rsrc) {
  %v = call <26 x i32> @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 0, i32 0)
  ret <26 x i32> %v
}

; CHECK-LABEL: buffer_narrow:
; OLD-DAG: buffer_load_ubyte {{.*}} offset:1
; OLD-DAG: buffer_load_ushort {{.*}} offset:2
; GFX12-DAG: s_buffer_load_u8 {{.*}}, 0x1
; GFX12-DAG: s_buffer_load_u16 {{.*}}, 0x2
define amdgpu_ps i32 @buffer_narrow(<4 x i32> inreg %rsrc) {
  %byte = call i8 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 1, i32 0)
  %short = call i16 @llvm.amdgcn.s.buffer.load(<4 x i32> %rsrc, i32 2, i32 0)
  %a = zext i8 %byte to i32
  %b = zext i16 %short to i32
  %sum = add i32 %a, %b
  ret i32 %sum
}
