; Each generation starts a wave in its own way: the IDs, scratch, preloaded arguments and dynamic LDS.
; Work-item x,y,z of a work-group reads, through scratch and LDS, what its mirror image has written.

; DEFINE: %{run} = wavesel run %s --grid=2,4,4 --group=2,2,2 --lds=32 'x16[32]' i32:3 --mcpu
; RUN: %{run} gfx600 | FileCheck %s
; RUN: %{run} gfx700 | FileCheck %s
; RUN: %{run} gfx90a | FileCheck %s
; RUN: %{run} gfx942 | FileCheck %s
; RUN: %{run} gfx950 --selector=dag | FileCheck %s
; RUN: %{run} gfx1100 | FileCheck %s
; RUN: %{run} gfx1102 --wave-size=64 | FileCheck %s
; RUN: %{run} gfx1201 | FileCheck %s
; RUN: %{run} gfx1201 --wave-size=64 | FileCheck %s
; RUN: %{run} gfx1250 | FileCheck %s
; CHECK:      x16[32]:0x0007,0x0006,0x0005,0x0004,0x0003,0x0002,0x0001,0x0000,0x0017,0x0016,
; CHECK-SAME: 0x0010,0x0027,{{.*}},0x0020,0x0037,{{.*}},0x0031,0x0030{{$}}

; RUN: not %{run} gfx942 --lds=28 2>&1 | FileCheck %s --check-prefix=SMALL
; SMALL: lane 7: out-of-range store of 4 bytes at 0x1c: offset 28 of LDS, which has 28 bytes

target triple = "amdgcn-amd-amdhsa"

@dynamic = external addrspace(3) global [0 x i32]

define amdgpu_kernel void @mirror(ptr addrspace(1) inreg %out, i32 inreg %slot) {
  %stack = alloca [4 x i32], addrspace(5)
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %gy = call i32 @llvm.amdgcn.workgroup.id.y()
  %gz = call i32 @llvm.amdgcn.workgroup.id.z()
  %y2 = shl i32 %y, 1
  %z4 = shl i32 %z, 2
  %xy = or i32 %x, %y2
  %item = or i32 %xy, %z4
  %gz2 = shl i32 %gz, 1
  %group = or i32 %gy, %gz2
  %high = shl i32 %group, 4
  %name = or i32 %high, %item

  %kept = getelementptr i32, ptr addrspace(5) %stack, i32 %slot
  store volatile i32 %name, ptr addrspace(5) %kept
  %again = load volatile i32, ptr addrspace(5) %kept
  %own = getelementptr i32, ptr addrspace(3) @dynamic, i32 %item
  store i32 %again, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %opposite = xor i32 %item, 7
  %theirs = getelementptr i32, ptr addrspace(3) @dynamic, i32 %opposite
  %read = load i32, ptr addrspace(3) %theirs
  %half = trunc i32 %read to i16
  %at = getelementptr [8 x i16], ptr addrspace(1) %out, i32 %group, i32 %item
  store i16 %half, ptr addrspace(1) %at
  ret void
}
