; RUN: %select -mcpu=fiji %s | FileCheck %s --check-prefixes=CHECK,BUFFER,GFX8
; RUN: %select -mcpu=gfx900 %s | FileCheck %s --check-prefixes=CHECK,BUFFER,GFX9
; RUN: %select -mcpu=gfx942 %s | FileCheck %s --check-prefixes=CHECK,GFX942
; RUN: %select -mcpu=gfx1010 -mattr=+enable-flat-scratch %s | FileCheck %s --check-prefixes=CHECK,GFX10
; RUN: %select -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,GFX11
; RUN: %select -mcpu=gfx1201 %s | FileCheck %s --check-prefixes=CHECK,GFX12
; RUN: wavesel check --mcpu=fiji %s
; RUN: wavesel check --mcpu=gfx900 %s
; RUN: wavesel check --mcpu=gfx942 %s
; RUN: wavesel check --mcpu=gfx1100 %s
; RUN: wavesel check --mcpu=gfx1201 %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}may_be_negative:
; GFX8: buffer_store_dword v1, v0, s[0:3], 0 offen{{$}}
; GFX9: buffer_store_dword v1, v0, s[0:3], 0 offen offset:16
; GFX942: scratch_store_dword v0, v1, off{{$}}
; GFX11: scratch_store_b32 v0, v1, off{{$}}
; GFX12: scratch_store_b32 v0, v1, off offset:16
define void @may_be_negative(ptr addrspace(5) %p, i32 %v) {
  %q = getelementptr i8, ptr addrspace(5) %p, i32 16
  store i32 %v, ptr addrspace(5) %q
  ret void
}

; CHECK-LABEL: {{^}}in_bounds:
; BUFFER: buffer_store_dword v1, v0, s[0:3], 0 offen offset:16
; GFX942: scratch_store_dword v0, v1, off offset:16
define void @in_bounds(ptr addrspace(5) %p, i32 %v) {
  %q = getelementptr inbounds i8, ptr addrspace(5) %p, i32 16
  store i32 %v, ptr addrspace(5) %q
  ret void
}

; CHECK-LABEL: {{^}}backwards:
; GFX942-NOT: offset:-
; GFX10: scratch_store_byte v{{[0-9]+}}, v1, off{{$}}
; GFX10: scratch_store_byte v0, v1, off offset:-8
; GFX11: scratch_store_b8 v0, v1, off offset:-3
define void @backwards(ptr addrspace(5) %p, i8 %v) {
  %q = getelementptr i8, ptr addrspace(5) %p, i32 -3
  store i8 %v, ptr addrspace(5) %q
  %r = getelementptr i8, ptr addrspace(5) %p, i32 -8
  store i8 %v, ptr addrspace(5) %r
  ret void
}

; CHECK-LABEL: {{^}}scalar_and_vector:
; GFX942: scratch_load_dword v0, v0, s0 offset:8
; GFX11: scratch_load_b32 v0, v0, s0 offset:8
define i32 @scalar_and_vector(ptr addrspace(5) inreg %p, i32 %i) {
  %scaled = shl i32 %i, 2
  %index = add nuw i32 %scaled, 8
  %q = getelementptr nuw i8, ptr addrspace(5) %p, i32 %index
  %v = load i32, ptr addrspace(5) %q
  ret i32 %v
}

; CHECK-LABEL: {{^}}disjoint_index:
; GFX12: scratch_load_b32 v0, v0, s0 offset:4
define i32 @disjoint_index(i32 inreg %base, i32 %i) {
  %scaled = shl i32 %i, 4
  %index = or disjoint i32 %scaled, 4
  %at = add i32 %base, %index
  %p = inttoptr i32 %at to ptr addrspace(5)
  %v = load i32, ptr addrspace(5) %p
  ret i32 %v
}

; The add may carry out of bit 1.
; CHECK-LABEL: {{^}}bytes:
; GFX942: scratch_load_ubyte v0, v0, s0{{$}}
; GFX11: scratch_load_u8 v0, v0, off{{$}}
; GFX12: scratch_load_u8 v0, v0, s0{{$}}
define i32 @bytes(ptr addrspace(5) inreg %p, i32 %i) {
  %q = getelementptr nuw i8, ptr addrspace(5) %p, i32 %i
  %v = load i8, ptr addrspace(5) %q
  %r = zext i8 %v to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}frame:
; BUFFER: buffer_store_dword v0, off, s[0:3], s32 offset:12
; GFX942: scratch_store_dword off, v0, s32 offset:12
define void @frame(i32 %v) {
  %slots = alloca [8 x i32], addrspace(5)
  %q = getelementptr i32, ptr addrspace(5) %slots, i32 3
  store volatile i32 %v, ptr addrspace(5) %q
  ret void
}

; CHECK-LABEL: {{^}}absolute:
; BUFFER: buffer_store_dword v0, off, s[0:3], 0 offset:64
; GFX942: scratch_store_dword off, v0, off offset:64
; GFX10: scratch_store_dword off, v0, s{{[0-9]+$}}
define void @absolute(i32 %v) {
  store i32 %v, ptr addrspace(5) inttoptr (i32 64 to ptr addrspace(5))
  ret void
}

declare void @many(<32 x i32>, i32)

; CHECK-LABEL: {{^}}argument:
; BUFFER: buffer_store_dword v{{[0-9]+}}, off, s[0:3], s32 offset:4
define void @argument(i32 %v) {
  call void @many(<32 x i32> zeroinitializer, i32 %v)
  ret void
}
