; gfx12 keeps a 64-bit product whole, and LLVM turns it into a shift only then.
; llc: -mcpu=gfx1201 -wavesel-disable-tuning=short-divisions
; remainder must: v_lshlrev_b64
target triple = "amdgcn-amd-amdpal"
define amdgpu_cs void @remainder(ptr addrspace(1) inreg %p, i64 %a) {
  %r = srem i64 %a, 8
  store i64 %r, ptr addrspace(1) %p
  ret void
}
