; A scalar load may be merged with others, widened and hoisted only where it cannot fault.

; DEFINE: %{against} = %S/Inputs/status --mcpu=gfx1030 --against=%t.mir
; RUN: %llc -mcpu=gfx1030 -stop-after=instruction-select %s -o %t.mir
; RUN: FileCheck %s --check-prefix=MERGED < %t.mir
; MERGED: S_LOAD_DWORDX4_IMM
; MERGED: S_CBRANCH
; MERGED-NOT: S_LOAD
; RUN: %{against} %s | FileCheck %s --check-prefix=SAFE
; SAFE: accesses: 3 proved, 0 wrong, 0 timeout, 0 unsupported

; The same machine code, against sources that promise less. Alignment alone keeps the window in
; the page of the load that always runs.
; RUN: sed 's/ dereferenceable(16)//' %s | %{against} - | FileCheck %s --check-prefix=SAFE
; RUN: sed 's/ dereferenceable(16)//; s/align 16/align 4/' %s | %{against} - \
; RUN:   | FileCheck %s --check-prefix=PAGE
; PAGE: wrong: @f: the widened load reaches another page
; PAGE: %p = 0x{{[0-9a-f]*}}ff{{[48c]$}}

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @f(ptr addrspace(4) inreg noundef align 16 dereferenceable(16) %p, ptr addrspace(1) %out) {
entry:
  %first = load i32, ptr addrspace(4) %p, align 16
  %wanted = icmp eq i32 %first, 1
  br i1 %wanted, label %more, label %done
more:
  %q = getelementptr inbounds i8, ptr addrspace(4) %p, i64 12
  %last = load i32, ptr addrspace(4) %q, align 4
  store i32 %last, ptr addrspace(1) %out, align 4
  br label %done
done:
  ret void
}
