; Two dwords without the alignment of a pair.
; workaround: local-pair
; llc: -mcpu=tahiti
; llc: -mcpu=tahiti -wavesel-disable-rule=local_pair
; pair must: ds_read
target triple = "amdgcn-mesa-mesa3d"
define <2 x i32> @pair(ptr addrspace(3) %p) {
  %pair = load <2 x i32>, ptr addrspace(3) %p, align 4
  ret <2 x i32> %pair
}
