; The product is stored, so the sum after the branch reads it and not its factors.
; tuning: near-products
; llc: -mcpu=gfx900
; run: --kernel=k --grid=3 f32[3] f32:2 => 0,3,6
; k never: v_ma[cd]_f32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %scale) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  %x = uitofp i32 %id to float
  %product = fmul contract float %x, %scale
  store volatile float %product, ptr addrspace(1) %at
  %goes = icmp ne i32 %id, 0
  br i1 %goes, label %later, label %done
later:
  %sum = fadd contract float %product, %x
  store volatile float %sum, ptr addrspace(1) %at
  br label %done
done:
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }
