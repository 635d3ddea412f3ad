; A constant that feeds both a phi of lane masks and their logic has all lanes in each.
; llc: -O0 -mcpu=gfx900
; llc: -O0 -mcpu=gfx1030
; run: --grid=3 u32[3] f32:1 => 5,5,5
; run: --grid=3 u32[3] f32:-1 => 0,7,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = fcmp olt float %x, 0.0
  %high = xor i1 %low, true
  %again = xor i1 %high, true
  br i1 %again, label %other, label %join
other:
  %second = icmp eq i32 %id, 1
  br label %join
join:
  %flag = phi i1 [ true, %entry ], [ %second, %other ]
  %set = select i1 %low, i32 7, i32 5
  %value = select i1 %flag, i32 %set, i32 0
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %at
  ret void
}
