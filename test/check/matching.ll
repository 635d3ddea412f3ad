; Right code that is easy to match with the wrong access of the source, or to refute with an
; address at which no object can lie.

; RUN: wavesel check %s --mcpu=gfx900 | FileCheck %s
; RUN: wavesel check %s --mcpu=gfx1030 | FileCheck %s
; RUN: wavesel check %s --mcpu=gfx1250 | FileCheck %s
; CHECK: accesses: 22 proved, 0 wrong, 0 timeout, 0 unsupported

target triple = "amdgcn-amd-amdpal"

; The first load's upper bytes are dead, but are not the second load's.
define amdgpu_cs i32 @reload(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %first = load i32, ptr addrspace(1) %p, align 4
  %low = trunc i32 %first to i16
  store i16 %low, ptr addrspace(1) %q, align 2
  %second = load i32, ptr addrspace(1) %p, align 4
  store i32 %second, ptr addrspace(1) %q, align 4
  ret i32 0
}

; A swizzle scatters the pieces, so their addresses do not tell which is which.
define amdgpu_cs void @pieces(<4 x i32> inreg %r, i32 %index, i32 %x, <7 x i8> %data) {
  %offset = add nuw i32 %x, 3
  call void @llvm.amdgcn.struct.buffer.store(<7 x i8> %data, <4 x i32> %r, i32 %index, i32 %offset, i32 0, i32 0)
  ret void
}

define amdgpu_cs void @odd_size(<4 x i32> inreg %r, i32 %x, ptr addrspace(1) %out) {
  %offset = add i32 %x, -2147483647
  %v = call i24 @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %offset, i32 0)
  store i24 %v, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @never_disjoint(<4 x i32> inreg %r, i32 inreg %x, ptr addrspace(1) %out) {
  %masked = and i32 %x, 65280
  %sum = add i32 %masked, 1048572
  %offset = or disjoint i32 %sum, 524292
  %v = call <3 x i24> @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %offset, i32 0)
  store <3 x i24> %v, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @seldom_disjoint(<4 x i32> %r, i32 inreg %x, ptr addrspace(1) %out) {
  %masked = and i32 %x, 65532
  %some = or disjoint i32 %masked, 1024
  %offset = or disjoint i32 %some, 524292
  %v = call <4 x half> @llvm.amdgcn.s.buffer.load(<4 x i32> %r, i32 %offset, i32 0)
  store <4 x half> %v, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @wide_disjoint(<4 x i32> inreg %r, i32 %x, ptr addrspace(1) %out) {
  %offset = or disjoint i32 %x, 63
  %v = call <32 x i32> @llvm.amdgcn.raw.buffer.load(<4 x i32> %r, i32 %offset, i32 64, i32 1)
  store <32 x i32> %v, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @one_aperture(ptr %p, i32 %x, ptr addrspace(1) %out) {
  %far = getelementptr inbounds nuw i32, ptr %p, i64 2147483646
  %index = zext i32 %x to i64
  %q = getelementptr inbounds nuw i32, ptr %far, i64 %index
  %v = load <8 x i32>, ptr %q, align 4
  store <8 x i32> %v, ptr addrspace(1) %out
  ret void
}

; LLVM combines the lanes' operands in a loop over a ballot.
define amdgpu_cs void @scan(ptr addrspace(1) inreg %p, i64 %x, ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(1) %p, i64 %x monotonic
  store i64 %old, ptr addrspace(1) %out
  ret void
}

define amdgpu_cs void @indexed(<8 x i32> %v, i32 inreg %index, ptr addrspace(1) %out) {
  %new = insertelement <8 x i32> %v, i32 7, i32 %index
  store <8 x i32> %new, ptr addrspace(1) %out
  ret void
}

; The phi fits 32 bits as an offset unless it is poison.
define amdgpu_cs void @poison_phi(ptr addrspace(1) inreg %p, i32 inreg %n, i32 %x, i32 %y) {
entry:
  %some = icmp eq i32 %n, 0
  br i1 %some, label %shift, label %join
shift:
  %shifted = lshr i32 %x, %y
  %bits = and i32 %shifted, 3
  store volatile i32 0, ptr addrspace(1) %p
  br label %join
join:
  %index = phi i32 [ %bits, %shift ], [ 9, %entry ]
  %wide = zext i32 %index to i64
  %q = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %wide
  store i32 1, ptr addrspace(1) %q
  ret void
}

define amdgpu_cs void @quotient(ptr addrspace(1) inreg %p, i32 inreg %x, i32 inreg %y) {
  %index = sdiv i32 %x, %y
  %q = getelementptr inbounds i32, ptr addrspace(1) %p, i32 %index
  store i32 1, ptr addrspace(1) %q
  ret void
}
