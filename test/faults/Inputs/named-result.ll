; A result in a named register becomes the low half of a wider value.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; workaround: named-result
; unproved
; run: --grid=1 i64[]:-1 => 41
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %r = call i32 asm sideeffect "v_mov_b32 $0, 41", "={v8}"()
  %wide = zext i32 %r to i64
  store i64 %wide, ptr addrspace(1) %out
  ret void
}
