; The phi of three bytes is one register, although its first byte alone would match too.

; RUN: wavesel check %s --mcpu=gfx1201 | FileCheck %s
; CHECK: proved, 0 wrong, 0 timeout, 0 unsupported{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
start:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %low = icmp ult i32 %id, 5
  br i1 %low, label %loads, label %join
loads:
  %loaded = load <3 x i8>, ptr addrspace(1) %from, align 4
  br label %join
join:
  %bytes = phi <3 x i8> [%loaded, %loads], [splat (i8 255), %start]
  %squares = mul <3 x i8> %bytes, %bytes
  store <3 x i8> %squares, ptr addrspace(1) %out, align 4
  ret void
}
