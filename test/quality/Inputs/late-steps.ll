; A counter is stepped after its old value is read, and so needs no copy.
; tuning: late-steps
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; counted never: Loop Header[\s\S]*s_mov_b32[\s\S]*s_cbranch
; run: --kernel=counted u32[1] u32:9 => 248
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @counted(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %mixed, %loop ]
  %next = add i32 %i, 1
  %tripled = mul i32 %sum, 3
  %mixed = xor i32 %tripled, %i
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  store i32 %mixed, ptr addrspace(1) %out
  ret void
}
