; A branch with two sides needs no xor, unless lanes may be killed.
; tuning: whole-masks
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --kernel=sides --grid=6 i32[6] i32[6] => 7,9,7,0,5,5
; sides never: s_xor_b(32|64) s\S+ exec
; killing must: s_xor_b(32|64) s\S+ exec
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @sides(ptr addrspace(1) %out, ptr addrspace(1) %other) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %low = icmp ult i32 %id, 4
  br i1 %low, label %first, label %second
first:
  %odd = trunc i32 %id to i1
  br i1 %odd, label %inner, label %even
inner:
  %one = icmp eq i32 %id, 1
  br i1 %one, label %innermost, label %done
innermost:
  store volatile i32 9, ptr addrspace(1) %at
  br label %done
even:
  store volatile i32 7, ptr addrspace(1) %at
  store volatile i32 1, ptr addrspace(1) %other
  br label %done
second:
  store volatile i32 5, ptr addrspace(1) %at
  store volatile i32 2, ptr addrspace(1) %other
  br label %done
done:
  ret void
}
define amdgpu_kernel void @killing(ptr addrspace(1) %out, ptr addrspace(1) %other) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %id, 4
  br i1 %low, label %first, label %second
first:
  %stays = icmp ne i32 %id, 1
  call void @llvm.amdgcn.kill(i1 %stays)
  store volatile i32 7, ptr addrspace(1) %out
  br label %done
second:
  store volatile i32 2, ptr addrspace(1) %other
  br label %done
done:
  ret void
}
