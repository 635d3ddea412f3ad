; Elements at i + i / 32 have one address for each lane.
; llc: -mcpu=gfx1030
; padded must: ds_write_b8 v\d+, v\d+ offset:264
; padded never: (v_lshrrev[\s\S]*){2}
; run: --grid=34 u8[]:0,0 => 7,33
target triple = "amdgcn-amd-amdhsa"
@tile = addrspace(3) global [2048 x i8] poison
define amdgpu_kernel void @padded(ptr addrspace(1) %out) {
  %id = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %pad = lshr i32 %id, 5
  %first = add i32 %pad, %id
  %p = getelementptr i8, ptr addrspace(3) @tile, i32 %first
  store i8 7, ptr addrspace(3) %p
  %far = add i32 %id, 256
  %farpad = lshr i32 %far, 5
  %second = add i32 %farpad, %id
  %q = getelementptr i8, ptr addrspace(3) @tile, i32 %second
  %r = getelementptr i8, ptr addrspace(3) %q, i32 256
  %own = trunc i32 %id to i8
  store i8 %own, ptr addrspace(3) %r
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %a = load i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i32 34)
  %b = load i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i32 298)
  store i8 %a, ptr addrspace(1) %out
  %next = getelementptr i8, ptr addrspace(1) %out, i32 1
  store i8 %b, ptr addrspace(1) %next
  ret void
}
