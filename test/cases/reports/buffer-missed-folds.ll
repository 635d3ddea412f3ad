; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx942
; Reports: https://github.com/llvm/llvm-project/pull/207821 (open), https://github.com/llvm/llvm-project/pull/169230 (closed), https://github.com/llvm/llvm-project/pull/142328 (open)
; Right: @disjoint_or: offset:48 and no OR, since a disjoint OR is an add that cannot wrap.
;   @fat_pointer: %lane in voffset, %tile in soffset, no VALU add. PR 169230 says nuw is enough
;   for this on a raw, unswizzled buffer.
define amdgpu_ps float @disjoint_or(ptr addrspace(8) inreg %r, i32 %i) {
  %s = shl i32 %i, 6
  %a = or disjoint i32 %s, 48
  %v = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %r, i32 %a, i32 0, i32 0)
  ret float %v
}
define amdgpu_ps float @fat_pointer(ptr addrspace(8) inreg %r, i32 inreg %tile, i32 %lane) {
  %p = addrspacecast ptr addrspace(8) %r to ptr addrspace(7)
  %a = getelementptr inbounds nuw i8, ptr addrspace(7) %p, i32 %tile
  %q = getelementptr inbounds nuw i8, ptr addrspace(7) %a, i32 %lane
  %v = load float, ptr addrspace(7) %q, align 4
  ret float %v
}
; The soffset form of @fat_pointer is right only under the opt-in `in-bounds-buffers` (design.md).

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 %s | FileCheck %s
; CHECK-LABEL: disjoint_or:
; CHECK-NOT: v_or
; CHECK: buffer_load_dword v0, v0, s[0:3], 0 offen offset:48
; CHECK-LABEL: fat_pointer:
; CHECK: v_add_u32_e32 v0, s4, v0
; CHECK: buffer_load_dword v0, v0, s[0:3], 0 offen{{$}}
; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -wavesel-assume=in-bounds-buffers %s | FileCheck %s --check-prefix=INBOUNDS
; INBOUNDS-LABEL: fat_pointer:
; INBOUNDS-NOT: v_add
; INBOUNDS: buffer_load_dword v0, v0, s[0:3], s4 offen{{$}}
