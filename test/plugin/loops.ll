; The loop pass alone.
; RUN: %llc -mcpu=gfx1030 -start-before=wavesel-loops -stop-after=wavesel-loops %s -o - | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: define i32 @two_back_edges
; CHECK: [[LATCH:[a-z.]+]]: {{ *}}; preds = %head, %tail
; CHECK-NEXT: [[NEXT:%.*]] = phi i32 [ 2, %tail ], [ 1, %head ]
; CHECK: %n = phi i32 [ 0, %entry ], [ [[NEXT]], %[[LATCH]] ]
define i32 @two_back_edges(i1 %skip, i1 %again) {
entry:
  br label %head
head:
  %n = phi i32 [ 0, %entry ], [ 1, %head ], [ 2, %tail ]
  br i1 %skip, label %head, label %tail
tail:
  br i1 %again, label %head, label %end
end:
  ret i32 %n
}

; Each entry's value reaches the new header by that entry's own edge.
; CHECK-LABEL: define i32 @two_entries
; CHECK: irr.guard:
; CHECK-DAG: %a.moved = phi i32 {{.*}}[ 1, %one.entry ]
; CHECK-DAG: %b.moved = phi i32 [ 2, %other.entry ], [ poison, %one.entry ], [ %a, %
; CHECK: br i1 %{{.*}}, label %other, label %one
define i32 @two_entries(i1 %first, i1 %again) {
entry:
  br i1 %first, label %one, label %other
one:
  %a = phi i32 [ 1, %entry ], [ %b, %other ]
  br label %other
other:
  %b = phi i32 [ 2, %entry ], [ %a, %one ]
  br i1 %again, label %one, label %end
end:
  ret i32 %b
}
