; The OS, the linkage and the chip choose the relocation. A PC-relative addend includes the
; distance from s_getpc's end to the literal.

; DEFINE: %{flags} =
; DEFINE: %{prefix} =
; DEFINE: %{check} = %select %{flags} %s | FileCheck %s --check-prefix=%{prefix} && \
; DEFINE:   %select %{flags} %s -filetype=obj | llvm-readobj -r - \
; DEFINE:   | FileCheck %s --check-prefix=%{prefix}-ELF

; REDEFINE: %{flags} = -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; REDEFINE: %{prefix} = REL32
; RUN: %{check}
; REL32: s_add_u32 {{.*}}, near@rel32@lo+4
; REL32: s_addc_u32 {{.*}}, near@rel32@hi+12
; REL32: s_add_u32 {{.*}}, near@rel32@lo+44
; REL32: s_addc_u32 {{.*}}, near@rel32@hi+52
; REL32: s_add_u32 {{.*}}, far@gotpcrel32@lo+4
; REL32: s_addc_u32 {{.*}}, far@gotpcrel32@hi+12
; REL32: s_load_dwordx2
; REL32: s_add_u32 {{.*}}, 40
; REL32: s_add_u32 {{.*}}, narrow@rel32@lo+4
; REL32-ELF: R_AMDGPU_REL32_LO near 0x4
; REL32-ELF-NEXT: R_AMDGPU_REL32_HI near 0xC
; REL32-ELF-NEXT: R_AMDGPU_REL32_LO near 0x2C
; REL32-ELF-NEXT: R_AMDGPU_REL32_HI near 0x34
; REL32-ELF-NEXT: R_AMDGPU_GOTPCREL32_LO far 0x4
; REL32-ELF-NEXT: R_AMDGPU_GOTPCREL32_HI far 0xC

; REDEFINE: %{flags} = -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250
; REDEFINE: %{prefix} = REL64
; RUN: %{check}
; REL64: s_add_nc_u64 {{.*}}, near@rel64+4
; REL64: s_add_nc_u64 {{.*}}, near@rel64+44
; REL64: s_add_nc_u64 {{.*}}, far@gotpcrel+4
; REL64: s_load_b64
; REL64-ELF: R_AMDGPU_REL64 near 0x4
; REL64-ELF-NEXT: R_AMDGPU_REL64 near 0x2C
; REL64-ELF-NEXT: R_AMDGPU_GOTPCREL far 0x4

; REDEFINE: %{flags} = -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030
; REDEFINE: %{prefix} = ABS32
; RUN: %{check}
; REDEFINE: %{flags} = -mtriple=amdgcn-mesa-mesa3d -mcpu=tahiti
; RUN: %{check}
; ABS32-DAG: near@abs32@lo{{$}}
; ABS32-DAG: near@abs32@hi{{$}}
; ABS32-DAG: near@abs32@lo+40
; ABS32-DAG: near@abs32@hi+40
; ABS32-DAG: far@abs32@lo+40
; ABS32-DAG: far@abs32@hi+40
; ABS32: narrow@abs32@lo
; ABS32-NOT: narrow@abs32@hi
; ABS32-ELF-DAG: R_AMDGPU_ABS32_LO near
; ABS32-ELF-DAG: R_AMDGPU_ABS32_HI near
; ABS32-ELF-DAG: R_AMDGPU_ABS32_LO far
; ABS32-ELF-DAG: R_AMDGPU_ABS32_HI far
; ABS32-ELF: R_AMDGPU_ABS32_LO narrow

; REDEFINE: %{flags} = -mtriple=amdgcn-amd-amdpal -mcpu=gfx1250
; REDEFINE: %{prefix} = ABS64
; RUN: %{check}
; ABS64: near@abs64{{$}}
; ABS64: near@abs64+40
; ABS64: far@abs64+40
; ABS64-ELF: R_AMDGPU_ABS64 near
; ABS64-ELF-NEXT: R_AMDGPU_ABS64 near
; ABS64-ELF-NEXT: R_AMDGPU_ABS64 far

; REDEFINE: %{flags} = -mtriple=amdgcn-- -mcpu=fiji
; RUN: %select %{flags} %s | FileCheck %s --check-prefix=REL32

@near = external hidden addrspace(1) global [16 x i32]
@far = external addrspace(1) global [16 x i32]
@narrow = external hidden addrspace(6) constant i32

define amdgpu_gfx void @plain(ptr addrspace(3) %out) {
  store volatile ptr addrspace(1) @near, ptr addrspace(3) %out
  ret void
}

define amdgpu_gfx void @with_addend(ptr addrspace(3) %out) {
  store volatile ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @near, i64 40), ptr addrspace(3) %out
  ret void
}

define amdgpu_gfx void @preemptible(ptr addrspace(3) %out) {
  store volatile ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @far, i64 40), ptr addrspace(3) %out
  ret void
}

define amdgpu_gfx void @low_half(ptr addrspace(3) %out) {
  store volatile ptr addrspace(6) @narrow, ptr addrspace(3) %out
  ret void
}
