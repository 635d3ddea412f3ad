; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100
; Reports: https://github.com/llvm/llvm-project/issues/205524 (open), https://github.com/llvm/llvm-project/pull/224737 (open)
; Right: both use global_load_b32 vD, vOffset, s[base], with no 64-bit VALU add.
;   @masked: the offset is at most 4092. @strided: the base is uniform and should advance on the SALU.
;   (@strided is already rewritten by loop strength reduction before selection; with -disable-lsr
;   only -new-reg-bank-select gets the saddr form.)
define amdgpu_ps float @masked(ptr addrspace(1) inreg %p, i64 %i) {
  %m = and i64 %i, 4092
  %q = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %m
  %v = load float, ptr addrspace(1) %q, align 4
  ret float %v
}
define amdgpu_ps float @strided(ptr addrspace(1) inreg %p, i32 inreg %n, i32 %lane) {
entry:
  %z = zext i32 %lane to i64
  br label %loop
loop:
  %row = phi ptr addrspace(1) [ %p, %entry ], [ %row.next, %loop ]
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %m = phi float [ 1.0, %entry ], [ %m.next, %loop ]
  %q = getelementptr inbounds nuw i8, ptr addrspace(1) %row, i64 %z
  %v = load float, ptr addrspace(1) %q, align 4
  %m.next = fmul float %m, %v
  %row.next = getelementptr inbounds nuw i8, ptr addrspace(1) %row, i64 512
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret float %m.next
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s | FileCheck %s
; CHECK-LABEL: masked:
; CHECK-NOT: v_add_co
; CHECK: global_load_b32 v0, v0, s[0:1]{{$}}
; CHECK-LABEL: strided:
; CHECK-NOT: v_add_co
; CHECK: global_load_b32 {{v[0-9]+}}, {{v[0-9]+}}, {{s\[[0-9:]+\]}}{{$}}
; CHECK-NOT: v_add_co
; CHECK: s_cbranch
