; Branches in a row save exec once, and nested ones that end together restore it once.
; tuning: shared-masks
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1201 -mattr=+wavefrontsize64
; run: --kernel=row --grid=6 i32[6] i32:2 i32:4 => 11,11,2,2,0,0
; run: --kernel=row --grid=6 i32[6] i32:5 i32:0 => 1,1,1,1,1,0
; row never: (?s)(saveexec|, exec\w*\n).*(saveexec|, exec\w*\n)
; run: --kernel=nested --grid=6 i32[6] i32:5 i32:2 => 7,7,5,5,5,4
; run: --kernel=nested --grid=6 i32[6] i32:3 i32:0 => 5,5,5,4,4,4
; nested never: (?s)s_(or|mov)_b\d+ exec.*s_(or|mov)_b\d+ exec
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @row(ptr addrspace(1) %out, i32 %m, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %a = icmp ult i32 %id, %m
  %b = icmp ult i32 %id, %n
  br i1 %a, label %first, label %between
first:
  %mark = select i1 %b, i32 9, i32 1
  store volatile i32 %mark, ptr addrspace(1) %at
  br label %between
between:
  br i1 %b, label %second, label %done
second:
  %old = load volatile i32, ptr addrspace(1) %at
  %new = or i32 %old, 2
  store volatile i32 %new, ptr addrspace(1) %at
  br label %done
done:
  %last = load volatile i32, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @nested(ptr addrspace(1) %out, i32 %m, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %a = icmp ult i32 %id, %m
  br i1 %a, label %outer, label %done
outer:
  %x = load volatile i32, ptr addrspace(1) %at
  %one = add i32 %x, 1
  %b = icmp ult i32 %id, %n
  br i1 %b, label %inner, label %done
inner:
  %y = load volatile i32, ptr addrspace(1) %at
  %three = add i32 %y, 3
  br label %done
done:
  %v = phi i32 [ 0, %entry ], [ %one, %outer ], [ %three, %inner ]
  %r = or i32 %v, 4
  store i32 %r, ptr addrspace(1) %at
  ret void
}
