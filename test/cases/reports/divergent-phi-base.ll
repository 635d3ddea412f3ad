; FLAGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100
; Reports: https://github.com/llvm/llvm-project/pull/112862, https://github.com/llvm/llvm-project/pull/203928 (new bank selection made the default, 2026-06)
; Rule: an SGPR holds one value for the whole wave, and scalar moves ignore EXEC.
; Right: %q differs between lanes, so it must be in VGPRs. The load must NOT use an SGPR base.
; Witness: lane 0 has %n = 0, lane 1 has %n = 9, *%a = 1.0, *%b = 2.0.
;   Lane 1 must return 1.0; with the base in SGPRs it returns 2.0.
define amdgpu_ps float @pick(ptr addrspace(4) inreg %a, ptr addrspace(4) inreg %b, i32 %n, ptr addrspace(1) %log) {
entry:
  %c = icmp ult i32 %n, 7
  br i1 %c, label %low, label %join
low:
  store i32 1, ptr addrspace(1) %log
  br label %join
join:
  %q = phi ptr addrspace(4) [ %a, %entry ], [ %b, %low ]
  %v = load float, ptr addrspace(4) %q, align 4
  ret float %v
}

; RUN: %select -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 %s | FileCheck %s
; CHECK: s_or_b32 exec_lo, exec_lo
; CHECK: global_load_b32 v0, {{v\[[0-9:]+\]}}, off{{$}}
