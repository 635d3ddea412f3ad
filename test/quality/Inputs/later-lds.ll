; Dynamic LDS that follows static LDS starts at a constant, which offsets fold.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; k never: v_add|s_add|v_lshl_add
; k must: offset:48
; run: --kernel=k --lds=64 u32[2] u32:5 => 7,5
target triple = "amdgcn-amd-amdhsa"
@fixed = internal addrspace(3) global [9 x i32] poison, align 4
@tile = external addrspace(3) global [0 x i32], align 16
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr inbounds i32, ptr addrspace(3) @fixed, i32 %lane
  %second = getelementptr inbounds i32, ptr addrspace(3) @tile, i32 %lane
  store volatile i32 7, ptr addrspace(3) %first
  store volatile i32 %x, ptr addrspace(3) %second
  %a = load volatile i32, ptr addrspace(3) %first
  %b = load volatile i32, ptr addrspace(3) %second
  %low = insertelement <2 x i32> poison, i32 %a, i32 0
  %both = insertelement <2 x i32> %low, i32 %b, i32 1
  store <2 x i32> %both, ptr addrspace(1) %out
  ret void
}
