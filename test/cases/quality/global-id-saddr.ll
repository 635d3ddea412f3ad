; base + 4*(uniform + lane) = (base + 4*uniform) + 4*lane modulo 2^64, and 4*lane fits in 32 bits.
; Holds for size_t indices only: an index truncated to int needs a no-wrap proof too.
; Source: the shape of libclc's get_global_id.
; Instructions on gfx1030, llc 22.1.8, without waits, clauses and s_endpgm:
; SelectionDAG 7, GlobalISel 9, best 6 (assembles, never run):
;   s_lshl_b64 s[2:3], s[2:3], 2
;   s_add_u32 s0, s0, s2
;   s_addc_u32 s1, s1, s3
;   v_and_b32 v0, 0x3ff, v0
;   v_lshlrev_b32 v0, 2, v0
;   global_load_dword v0, v0, s[0:1]

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @by_global_id(ptr addrspace(1) inreg %base, i64 inreg %group.start, i32 %lane.raw) {
  %lane = and i32 %lane.raw, 1023
  %wide = zext nneg i32 %lane to i64
  %id = add nuw nsw i64 %group.start, %wide
  %p = getelementptr inbounds float, ptr addrspace(1) %base, i64 %id
  %v = load float, ptr addrspace(1) %p, align 4
  ret float %v
}

; RUN: %select -mcpu=gfx1030 %s | %python %inputs/count.py %s
