; A rotation of 64 bits by a constant takes one instruction for each dword.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --kernel=near --grid=2 i64[2] i64[]:-9223372036854775807,81985529216486895 => 12288,7542668687916785700
; near must: (?s)v_alignbit.*v_alignbit
; near never: v_or|_b64 v
; run: --kernel=far --grid=2 i64[2] i64[]:-9223372036854775807,81985529216486895 => 52776558133248,8772414096167203125
; far must: (?s)v_alignbit.*v_alignbit
; far never: v_or|_b64 v
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @near(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %a = load i64, ptr addrspace(1) %p
  %r = call i64 @llvm.fshl(i64 %a, i64 %a, i64 13)
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @far(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %a = load i64, ptr addrspace(1) %p
  %r = call i64 @llvm.fshl(i64 %a, i64 %a, i64 45)
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}
