; Short divergent regions become selects. The sides that a lane does not take have poison.
; tuning: flat-regions
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; run: --kernel=cases --grid=7 i32[7] i32[]:0,1,2,3,5,-1,2147483647 => 7,255,4,4,8,-1,2147483647
; cases never: exec
; run: --kernel=tree --grid=6 i32[6] i32[]:-9,0,1,2,3,9 => 5229,5229,5291,5921,9221,9221
; tree never: exec|s_and|s_or
; run: --kernel=both --grid=4 i32[4] i32[]:-1,0,3,40 => 0,0,1,0
; both never: (?s)s_or_b\d+ exec|saveexec.*saveexec
; run: --kernel=guarded --grid=3 i32[3] i32[]:0,1,-1 => 0,100,-100
; guarded must: exec
; run: --kernel=lane --grid=3 i32[3] i32[]:5,0,5 => 0,0,2
; lane never: exec
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @cases(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  switch i32 %x, label %end [i32 0, label %zero  i32 1, label %one  i32 2, label %few
                             i32 3, label %few  i32 5, label %five]
zero:
  br label %end
one:
  %wide = mul nsw i32 %x, 255
  br label %end
few:
  br label %end
five:
  %more = add nsw i32 %x, 3
  br label %end
end:
  %r = phi i32 [%x, %entry], [7, %zero], [%wide, %one], [4, %few], [%more, %five]
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; Writes one of four digits, as a shader writes an array.
define amdgpu_kernel void @tree(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %low = icmp slt i32 %x, 2
  br i1 %low, label %left, label %right
left:
  %first = icmp slt i32 %x, 1
  %a1 = select i1 %first, i32 9, i32 1
  %b1 = select i1 %first, i32 20, i32 90
  br label %end
right:
  %third = icmp slt i32 %x, 3
  %c1 = select i1 %third, i32 900, i32 200
  %d1 = select i1 %third, i32 5000, i32 9000
  br label %end
end:
  %a = phi i32 [%a1, %left], [1, %right]
  %b = phi i32 [%b1, %left], [20, %right]
  %c = phi i32 [200, %left], [%c1, %right]
  %d = phi i32 [5000, %left], [%d1, %right]
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %r = add i32 %ab, %cd
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; Two branches become one, although the second is on poison where the first fails.
define amdgpu_kernel void @both(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %small = icmp ult i32 %x, 32
  br i1 %small, label %test, label %end
test:
  %shifted = lshr i32 1000, %x
  %masked = and i32 %shifted, 1
  %set = icmp ne i32 %masked, 0
  br i1 %set, label %mark, label %end
mark:
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 1, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

define amdgpu_kernel void @guarded(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %none = icmp eq i32 %x, 0
  br i1 %none, label %end, label %divide
divide:
  %q = sdiv i32 100, %x
  br label %end
end:
  %r = phi i32 [0, %entry], [%q, %divide]
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; The range holds only where the branch is taken.
define amdgpu_kernel void @lane(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %p
  %is.set = icmp ne i32 %x, 0
  br i1 %is.set, label %set, label %end
set:
  %group = call range(i32 0, 4) i32 @llvm.amdgcn.workgroup.id.x()
  %sum = add i32 %group, %id
  br label %end
end:
  %r = phi i32 [%x, %entry], [%sum, %set]
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
