; A wide store has read its data before that is overwritten.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx950
; k never: buffer_store_dwordx4.*\s+v_pk_mul
; workaround: late-hazards
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(8) %buffer, i32 %step, i32 %end, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x float>, ptr addrspace(1) %in, i32 %id
  %given = load <4 x float>, ptr addrspace(1) %at
  br label %loop
loop:
  %value = phi <4 x float> [%given, %entry], [%square, %loop]
  %offset = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %offset, %step
  %again = icmp ult i32 %next, %end
  call void @llvm.amdgcn.raw.ptr.buffer.store(<4 x float> %value, ptr addrspace(8) %buffer, i32 %id, i32 %next, i32 0)
  %square = fmul <4 x float> %value, %value
  br i1 %again, label %loop, label %done
done:
  ret void
}
