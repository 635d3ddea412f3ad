; llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -verify-machineinstrs
; Shows with: -global-isel=1
; Right result: the three bytes are loaded and stored, as on gfx1030.
; 22.1.8 dag: s_clause 0x1 | global_load_d16_u8 v4, v[0:1], off offset:2
; 22.1.8 gisel: FAILS: LLVM ERROR: cannot select: %36:vgpr_32(s32) = G_MERGE_VALUES %34:vgpr(s16), %46:vgpr(s16) (in function: f)
define amdgpu_cs void @f(ptr addrspace(1) %q, ptr addrspace(1) %out) {
  %v = load <3 x i8>, ptr addrspace(1) %q, align 1
  store <3 x i8> %v, ptr addrspace(1) %out
  ret void
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s | FileCheck %s
; CHECK-DAG: global_load_u8 {{v[0-9]+}}, v[0:1], off{{$}}
; CHECK-DAG: global_load_u8 {{v[0-9]+}}, v[0:1], off offset:1
; CHECK-DAG: global_load_u8 {{v[0-9]+}}, v[0:1], off offset:2
; CHECK-DAG: global_store_b16 v[2:3], {{v[0-9]+}}, off{{$}}
; CHECK-DAG: global_store_{{.*}}b8 v[2:3], {{v[0-9]+}}, off offset:2
