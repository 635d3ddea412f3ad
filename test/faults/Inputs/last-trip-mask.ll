; The add after the loop has the low half of the one inside. Its carry must be
; computed again, for the lanes that left before the last trip.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx900 -wavesel-disable-tuning=no-second-cse,no-second-licm
; run: --grid=3 u64[3]:0xfffffff8 u64:16 => 4294967304,4294967305,4294967306
; workaround: last-trip-mask
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %data, i64 %base) {
start:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i64, ptr addrspace(1) %data, i32 %lane
  %first = load volatile i32, ptr addrspace(1) %own
  br label %loop
loop:
  %x = phi i32 [%first, %start], [%next, %loop]
  %signed = sext i32 %x to i64
  %inside = add i64 %signed, %base
  store volatile i64 %inside, ptr addrspace(1) %own
  %next = add i32 %x, 1
  %trip = and i32 %x, 3
  %more = icmp ult i32 %trip, %lane
  br i1 %more, label %loop, label %end
end:
  %unsigned = zext i32 %x to i64
  %outside = add i64 %unsigned, %base
  store i64 %outside, ptr addrspace(1) %own
  ret void
}
