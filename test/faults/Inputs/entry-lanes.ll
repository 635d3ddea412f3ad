; The region becomes a select by the lanes of the entry.
; workaround: entry-lanes
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201 -mattr=+wavefrontsize64
; leaf must: s_or_saveexec_b\d+ (s\S+), -1[\s\S]*v_cndmask_b32_e64 .*, \1
target triple = "amdgcn-amd-amdpal"
define amdgpu_cs_chain void @leaf(ptr addrspace(1) %out, i32 %x) {
entry:
  %active = call i1 @llvm.amdgcn.init.whole.wave()
  br i1 %active, label %work, label %join
work:
  %square = mul i32 %x, %x
  br label %join
join:
  %value = phi i32 [ 7, %entry ], [ %square, %work ]
  store i32 %value, ptr addrspace(1) %out
  ret void
}
