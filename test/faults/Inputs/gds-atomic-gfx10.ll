; M0 holds the size of the GDS that an access may reach.
; workaround: region-size
; llc: -mcpu=gfx803
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1100
; count must: s_movk?_[bi]32 m0, 0x100\n(.*\n){0,3}\tds_add_u32 .* gds
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_gs void @count(i32 %n) "amdgpu-gds-size"="256" {
  %old = atomicrmw add ptr addrspace(2) inttoptr (i32 16 to ptr addrspace(2)), i32 %n monotonic
  ret void
}
