; workaround: scalar-arguments
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0

; The pointer travels in SGPRs, past those that hold the descriptor of the stack.
; run: --grid=2 u32[2] => 3,8
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @forward(ptr inreg @target, i32 %id)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; forward never: s_swappc_b64
define hidden i32 @forward(ptr inreg %next, i32 %x) noinline {
  %five = mul i32 %x, 5
  %r = musttail call i32 %next(ptr inreg %next, i32 %five)
  ret i32 %r
}

define hidden i32 @target(ptr inreg %unused, i32 %x) noinline {
  %r = add i32 %x, 3
  ret i32 %r
}
