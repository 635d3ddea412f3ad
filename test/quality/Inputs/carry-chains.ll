; Each limb of a long sum or difference takes one instruction.
; tuning: carry-chains
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=sum --grid=5 i32[5] i32[]:-1,-1,2,0,0,0,5,0,-1,-1,-1,-1,1,7,2,3,3,1,2,-1 => 1,0,1,10,5
; sum never: s_or_b
; run: --kernel=difference --grid=5 i32[5] i32[]:-1,-1,2,0,0,0,5,0,-1,-1,-1,-1,1,7,2,3,3,1,2,-1 => -1,4,0,3,3
; difference never: s_or_b
; run: --kernel=wide --grid=5 i32[5] i32[]:-1,-1,2,0,0,0,5,0,-1,-1,-1,-1,1,7,2,3,3,1,2,-1 => 0,5,0,9,4
; wide never: (?s)(v_add\w*_co.*){4}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <4 x i32>, ptr addrspace(1) %p
  %a = extractelement <4 x i32> %all, i32 0
  %b = extractelement <4 x i32> %all, i32 1
  %c = extractelement <4 x i32> %all, i32 2
  %d = extractelement <4 x i32> %all, i32 3
  %low = call {i32, i1} @llvm.uadd.with.overflow(i32 %a, i32 %c)
  %r0 = extractvalue {i32, i1} %low, 0
  %k0 = extractvalue {i32, i1} %low, 1
  %carry = zext i1 %k0 to i32
  %part = call {i32, i1} @llvm.uadd.with.overflow(i32 %b, i32 %d)
  %s = extractvalue {i32, i1} %part, 0
  %k1 = extractvalue {i32, i1} %part, 1
  %high = call {i32, i1} @llvm.uadd.with.overflow(i32 %s, i32 %carry)
  %r1 = extractvalue {i32, i1} %high, 0
  %k2 = extractvalue {i32, i1} %high, 1
  %k = or i1 %k1, %k2
  %both = xor i32 %r0, %r1
  %r = select i1 %k, i32 %both, i32 %r1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @difference(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <4 x i32>, ptr addrspace(1) %p
  %a = extractelement <4 x i32> %all, i32 0
  %b = extractelement <4 x i32> %all, i32 1
  %c = extractelement <4 x i32> %all, i32 2
  %d = extractelement <4 x i32> %all, i32 3
  %low = call {i32, i1} @llvm.usub.with.overflow(i32 %a, i32 %c)
  %r0 = extractvalue {i32, i1} %low, 0
  %k0 = extractvalue {i32, i1} %low, 1
  %carry = zext i1 %k0 to i32
  %part = call {i32, i1} @llvm.usub.with.overflow(i32 %b, i32 %d)
  %s = extractvalue {i32, i1} %part, 0
  %k1 = extractvalue {i32, i1} %part, 1
  %high = call {i32, i1} @llvm.usub.with.overflow(i32 %s, i32 %carry)
  %r1 = extractvalue {i32, i1} %high, 0
  %k2 = extractvalue {i32, i1} %high, 1
  %k = or i1 %k1, %k2
  %both = xor i32 %r0, %r1
  %r = select i1 %k, i32 %both, i32 %r1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @wide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %all = load <4 x i32>, ptr addrspace(1) %p
  %a = extractelement <4 x i32> %all, i32 0
  %b = extractelement <4 x i32> %all, i32 1
  %c = extractelement <4 x i32> %all, i32 2
  %d = extractelement <4 x i32> %all, i32 3
  %wa = zext i32 %a to i64
  %wb = zext i32 %b to i64
  %wc = zext i32 %c to i64
  %wd = zext i32 %d to i64
  %low = add i64 %wa, %wc
  %carry = lshr i64 %low, 32
  %part = add i64 %carry, %wb
  %high = add i64 %part, %wd
  %top = lshr i64 %high, 32
  %both = xor i64 %low, %high
  %mixed = xor i64 %both, %top
  %r = trunc i64 %mixed to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
