; Columns that differ by constants keep one VGPR over a loop.
; llc: -O3 -mcpu=gfx950
; k must: amdhsa_next_free_vgpr 1[0-4]\n
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %steps) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %t = and i32 %id, 3
  %c0 = shl i32 %t, 4
  %c1 = or disjoint i32 %c0, 1
  %c2 = or disjoint i32 %c0, 2
  %c3 = or disjoint i32 %c0, 3
  %c4 = or disjoint i32 %c0, 4
  %c5 = or disjoint i32 %c0, 5
  %c6 = or disjoint i32 %c0, 6
  %c7 = or disjoint i32 %c0, 7
  %c8 = or disjoint i32 %c0, 8
  %c9 = or disjoint i32 %c0, 9
  %c10 = or disjoint i32 %c0, 10
  %c11 = or disjoint i32 %c0, 11
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %next, %loop ]
  %col0 = or disjoint i32 %n, %c0
  store volatile i32 %col0, ptr addrspace(1) %out
  %col1 = or disjoint i32 %n, %c1
  store volatile i32 %col1, ptr addrspace(1) %out
  %col2 = or disjoint i32 %n, %c2
  store volatile i32 %col2, ptr addrspace(1) %out
  %col3 = or disjoint i32 %n, %c3
  store volatile i32 %col3, ptr addrspace(1) %out
  %col4 = or disjoint i32 %n, %c4
  store volatile i32 %col4, ptr addrspace(1) %out
  %col5 = or disjoint i32 %n, %c5
  store volatile i32 %col5, ptr addrspace(1) %out
  %col6 = or disjoint i32 %n, %c6
  store volatile i32 %col6, ptr addrspace(1) %out
  %col7 = or disjoint i32 %n, %c7
  store volatile i32 %col7, ptr addrspace(1) %out
  %col8 = or disjoint i32 %n, %c8
  store volatile i32 %col8, ptr addrspace(1) %out
  %col9 = or disjoint i32 %n, %c9
  store volatile i32 %col9, ptr addrspace(1) %out
  %col10 = or disjoint i32 %n, %c10
  store volatile i32 %col10, ptr addrspace(1) %out
  %col11 = or disjoint i32 %n, %c11
  store volatile i32 %col11, ptr addrspace(1) %out
  %next = add nuw nsw i32 %n, 64
  %more = icmp slt i32 %next, %steps
  br i1 %more, label %loop, label %done
done:
  %last0 = or disjoint i32 %next, %c0
  store volatile i32 %last0, ptr addrspace(1) %out
  %last1 = or disjoint i32 %next, %c1
  store volatile i32 %last1, ptr addrspace(1) %out
  %last2 = or disjoint i32 %next, %c2
  store volatile i32 %last2, ptr addrspace(1) %out
  %last3 = or disjoint i32 %next, %c3
  store volatile i32 %last3, ptr addrspace(1) %out
  %last4 = or disjoint i32 %next, %c4
  store volatile i32 %last4, ptr addrspace(1) %out
  %last5 = or disjoint i32 %next, %c5
  store volatile i32 %last5, ptr addrspace(1) %out
  %last6 = or disjoint i32 %next, %c6
  store volatile i32 %last6, ptr addrspace(1) %out
  %last7 = or disjoint i32 %next, %c7
  store volatile i32 %last7, ptr addrspace(1) %out
  %last8 = or disjoint i32 %next, %c8
  store volatile i32 %last8, ptr addrspace(1) %out
  %last9 = or disjoint i32 %next, %c9
  store volatile i32 %last9, ptr addrspace(1) %out
  %last10 = or disjoint i32 %next, %c10
  store volatile i32 %last10, ptr addrspace(1) %out
  %last11 = or disjoint i32 %next, %c11
  store volatile i32 %last11, ptr addrspace(1) %out
  ret void
}
