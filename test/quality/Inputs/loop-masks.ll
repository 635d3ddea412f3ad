; Lanes leave these loops on different trips, and none is gathered in a mask.
; tuning: loop-masks
; tuning: reused-conditions
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1201 -mattr=+wavefrontsize64
; run: --kernel=at_top --grid=6 i32[6] => 0,7,56,399,2800,19607
; at_top never: s_or_b\d+ [sv]|, -1\b
; run: --kernel=at_end --grid=5 f32[]:1,0.25,9,nan,-0 => 16,16,18,nan,-0
; at_end never: s_or_b\d+ [sv]
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @at_top(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  br label %test
test:
  %trip = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %goes = icmp ult i32 %trip, %id
  br i1 %goes, label %body, label %done
body:
  store volatile i32 %sum, ptr addrspace(1) %at
  %one = add i32 %sum, 1
  %more = mul i32 %one, 7
  %next = add i32 %trip, 1
  br label %test
done:
  store volatile i32 %sum, ptr addrspace(1) %at
  ret void
}

; The compare is turned round, which must still let a NaN out.
define amdgpu_kernel void @at_end(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  %given = load float, ptr addrspace(1) %at
  %zero = fcmp oeq float %given, 0.0
  br i1 %zero, label %done, label %body
body:
  %x = phi float [ %given, %entry ], [ %twice, %body ]
  %twice = fadd float %x, %x
  %goes = fcmp olt float %twice, 10.0
  br i1 %goes, label %body, label %done
done:
  %last = phi float [ %given, %entry ], [ %twice, %body ]
  store float %last, ptr addrspace(1) %at
  ret void
}
