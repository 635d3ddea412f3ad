; With one workaround off, the plugin cannot compile @product.
; DEFINE: %{ours} = %llc -mcpu=gfx950 -O3 -wavesel-disable-workaround=bfloat-instructions
; DEFINE: %{body} = sed -n '/^product:/,/^.Lfunc_end/{/^.Lfunc_end/d;s/BB[0-9]*_/BB/g;p}'
; RUN: not --crash %{ours} %s -o %t.s

; That function alone goes to SelectionDAG, with one warning, and is counted.
; RUN: %{ours} -wavesel-fallback -wavesel-stats=%t.json %s -o %t.s 2> %t.log
; RUN: cat %t.log %t.json | FileCheck %s --implicit-check-not=warning:
; CHECK: warning: {{.*}} in function product {{.*}} wavesel falls back to SelectionDAG: unable to translate instruction: {{.*}}mfma
; CHECK: "selected": 3,
; CHECK: "fallbacks": 1,

; Its code is what llc gives without the plugin, and the other function's is still ours.
; RUN: %{body} %t.s > %t.got && grep v_cvt_pk_bf16_f32 %t.got
; RUN: llc -mcpu=gfx950 -O3 %s -o - | %{body} | diff %t.got -
; RUN: sed -n '/^copy:/,/s_endpgm/p' %t.s > %t.got && grep global_load %t.got
; RUN: %llc -mcpu=gfx950 -O3 %s -o - | sed -n '/^copy:/,/s_endpgm/p' | diff %t.got -

; The library does the same.
; RUN: clang -I%root/driver/include %S/Inputs/fallback.c %build/lib/libwavesel.so -o %t.library
; RUN: env LD_LIBRARY_PATH=%build/lib %t.library < %s > %t.out && FileCheck %s < %t.out

; Where nothing fails, the flag changes nothing.
; RUN: %llc -mcpu=gfx950 -O1 %s -o %t.s
; RUN: %llc -mcpu=gfx950 -O1 -wavesel-fallback %s -o - 2>&1 | diff %t.s -

; The attribute sends a function there without a trial.
; RUN: sed 's/nounwind/"wavesel-fallback"/' %s > %t.ll
; RUN: llc -mcpu=gfx950 -O0 < %t.ll > %t.s
; RUN: %llc -mcpu=gfx950 -O0 -wavesel-fallback < %t.ll | diff %t.s -
; RUN: llc -mcpu=gfx950 -O2 < %t.ll > %t.s
; RUN: llc -load %plugin -wavesel-enable -mcpu=gfx950 -O2 -wavesel-fallback < %t.ll | diff %t.s -
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @copy(ptr addrspace(1) %p) nounwind {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %x = load i32, ptr addrspace(1) %at
  store i32 %x, ptr addrspace(1) %p
  ret void
}

; The loop and its wide phi meet the passes that we leave out or set differently.
define <4 x bfloat> @product(ptr addrspace(1) %p, i32 inreg %count) nounwind {
entry:
  br label %loop

loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi <4 x float> [zeroinitializer, %entry], [%new, %loop]
  %at = getelementptr <8 x bfloat>, ptr addrspace(1) %p, i32 %i
  %a = load <8 x bfloat>, ptr addrspace(1) %at
  %new = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf16(<8 x bfloat> %a, <8 x bfloat> %a, <4 x float> %sum, i32 0, i32 0, i32 0)
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %exit

exit:
  %r = fptrunc <4 x float> %new to <4 x bfloat>
  ret <4 x bfloat> %r
}
