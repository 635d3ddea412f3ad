; RUN: not %llc -mcpu=gfx1030 %s -o /dev/null 2>&1 | FileCheck %s
; CHECK: error: {{.*}} in function misspelt {{.*}} LLVM 22 has no intrinsic llvm.amdgcn.work.item.id.x
; CHECK-NOT: Stack dump
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.work.item.id.x()
define i32 @misspelt() {
  %id = call i32 @llvm.amdgcn.work.item.id.x()
  ret i32 %id
}
