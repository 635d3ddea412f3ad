; A shader whose descriptor's place in the table is filled in when the pipeline is linked.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @tint(ptr addrspace(4) inreg align 16 %table, i32 inreg %material) #0 {
  %slot = call i32 @llvm.amdgcn.reloc.constant(metadata !{!"materials"})
  %wide = zext i32 %slot to i64
  %place = getelementptr i8, ptr addrspace(4) %table, i64 %wide
  %rsrc = load <4 x i32>, ptr addrspace(4) %place, !invariant.load !{}
  %record = shl nuw i32 %material, 6
  %field = add nuw i32 %record, 16
  %v = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %rsrc, i32 %field, i32 0)
  ret float %v
}

attributes #0 = { "target-cpu"="gfx1030" }
