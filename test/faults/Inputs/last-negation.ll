; The product ends its block, and has a reader besides its negation.
; workaround: last-negation
; llc: -mcpu=gfx1010
; llc: -mcpu=gfx900
; run: f32[]:2,0 i32:3 => -6,6
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %n) {
entry:
  %x = load volatile float, ptr addrspace(1) %p
  %product = fmul float %x, 3.0
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %negated = fneg float %product
  store volatile float %negated, ptr addrspace(1) %p
  %to = getelementptr float, ptr addrspace(1) %p, i32 1
  %same = call float @llvm.maxnum(float %product, float %x)
  store volatile float %same, ptr addrspace(1) %to
  ret void
}
