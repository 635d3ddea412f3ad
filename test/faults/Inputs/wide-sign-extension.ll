; The sign is bit 39.
; workaround: wide-sign-extension
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; run: --grid=2 i64[]:549755813889,4294967298,0 => -549755813887,4294967298,-549755813887
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  %x = load i64, ptr addrspace(1) %at
  %narrow = trunc i64 %x to i40
  %wide = sext i40 %narrow to i64
  store i64 %wide, ptr addrspace(1) %at
  %next = call i64 @llvm.amdgcn.readfirstlane.i64(i64 %x)
  %up = shl i64 %next, 24
  %down = ashr i64 %up, 24
  %last = getelementptr i64, ptr addrspace(1) %out, i32 2
  store i64 %down, ptr addrspace(1) %last
  ret void
}
