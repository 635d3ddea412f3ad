; RUN: wavesel explain %s | FileCheck %s
; RUN: wavesel explain %s --json | FileCheck %s --check-prefix=JSON
target triple = "amdgcn-amd-amdhsa"

; CHECK: instructions,
; CHECK-NEXT: {{^}}; combined by shift_boolean{{$}}
; CHECK-NEXT: {{^}};   {{.*}}combines.ll:[[#@LINE+8]]: %bit = shl i32 %flag, 5
; JSON: "combines": [
; JSON: "line": [[#@LINE+6]],
; JSON: "rules": [
; JSON-NEXT: "shift_boolean"
define i32 @f(i32 %a, i32 %b) {
  %less = icmp ult i32 %a, %b
  %flag = zext i1 %less to i32
  %bit = shl i32 %flag, 5
  ret i32 %bit
}
