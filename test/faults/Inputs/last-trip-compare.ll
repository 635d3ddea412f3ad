; Lanes that leave a loop early have no bit in the mask of its last trip, so
; a later compare of the same values cannot take that mask.
; llc: -mcpu=gfx700
; llc: -mcpu=gfx1100
; run: --grid=4 u32[]:0,1,2,3 u32:2 => 0,12,0,32
; workaround: last-trip-mask
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data, i32 %trips) {
start:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %x = load i32, ptr addrspace(1) %own
  %odd = trunc i32 %x to i1
  br label %first
first:
  %i = phi i32 [0, %start], [%i.next, %first.latch]
  br i1 %odd, label %between, label %first.latch
first.latch:
  %i.next = add i32 %i, 1
  %i.more = icmp ult i32 %i, %trips
  br i1 %i.more, label %first, label %between
between:
  %a = phi i32 [%x, %first], [0, %first.latch]
  br label %second
second:
  %j = phi i32 [0, %between], [%j.next, %second.latch]
  br i1 %odd, label %early, label %second.latch
second.latch:
  %j.next = add i32 %j, 1
  %j.more = icmp ult i32 %j, %trips
  br i1 %j.more, label %second, label %end
early:
  %again = load volatile i32, ptr addrspace(1) %own
  %b = mul i32 %again, 9
  %c = add i32 %b, 2
  br label %end
end:
  %d = phi i32 [%c, %early], [0, %second.latch]
  %sum = add i32 %a, %d
  store i32 %sum, ptr addrspace(1) %own
  ret void
}
