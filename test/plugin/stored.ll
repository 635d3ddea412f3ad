; A fence's address spaces, a bfloat add's type and wave32's vcc outlive printing and parsing.
; DEFINE: %{ours} = %llc -mcpu=gfx1201
; RUN: %{ours} < %s > %t.s && FileCheck %s < %t.s
; RUN: %python %S/../usage/Inputs/round_trip.py --plugin %plugin --flags=-mcpu=gfx1201 %s \
; RUN:   | grep '^8 passed, 0 failed'

; So does the padding of a kernel's SGPR inputs on gfx1100.
; RUN: %python %S/../usage/Inputs/round_trip.py --plugin %plugin --flags=-mcpu=gfx1100 --after \
; RUN:   %root/examples/fetch/scale.ll | grep '^4 passed, 0 failed'

; So they do through -run-pass.
; RUN: %{ours} -stop-before=wavesel-select < %s | %{ours} -x mir -run-pass=wavesel-select \
; RUN:   | %{ours} -x mir -start-after=wavesel-select | diff %t.s -

; CHECK:     global_atomic_pk_add_bf16
; CHECK-NOT: global_inv
; CHECK:     s_cbranch_vcc
target triple = "amdgcn-amd-amdhsa"

; The callee is emitted first, the call reserves no vcc, and an argument on the stack does not
; enlarge the frame.
define amdgpu_kernel void @caller() {
  call i32 @last([33 x i32] zeroinitializer)
  ret void
}

define hidden i32 @last([33 x i32] %all) noinline {
  %own = alloca i32, addrspace(5)
  %last = extractvalue [33 x i32] %all, 31
  store volatile i32 %last, ptr addrspace(5) %own
  ret i32 %last
}

define amdgpu_kernel void @k(ptr addrspace(1) %p, <2 x bfloat> %x, double %limit) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x bfloat> %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  fence syncscope("agent") acquire, !mmra !{!{!"amdgpu-synchronize-as", !"local"}, !{!"a b.c", !"$1"}}
  %is = fcmp olt double %limit, 1.5
  br i1 %is, label %then, label %end

then:
  store volatile i32 1, ptr addrspace(1) %p
  br label %end

end:
  ret void
}
