; Many loads from LDS go to the block that uses them, but not past a store.
; tuning: sink-by-pressure
; llc: -mcpu=gfx1030
; later must: s_cbranch[\s\S]*ds_read
; overwritten never: s_cbranch[\s\S]*ds_read
; run: --kernel=later u32[]:3 u32:1 => 48
; run: --kernel=later u32[]:3 u32:0 => 3
; run: --kernel=overwritten u32[]:3 u32:1 => 48
target triple = "amdgcn-amd-amdhsa"
@tile = addrspace(3) global [64 x i8] poison, align 16
define amdgpu_kernel void @later(ptr addrspace(1) %p, i32 %wanted) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i8, ptr addrspace(3) @tile, i32 %id
  %first = load i8, ptr addrspace(1) %p
  %one = insertelement <32 x i8> poison, i8 %first, i32 0
  %all = shufflevector <32 x i8> %one, <32 x i8> poison, <32 x i32> zeroinitializer
  store <32 x i8> %all, ptr addrspace(3) @tile
  fence syncscope("workgroup") seq_cst
  %p0 = getelementptr i8, ptr addrspace(3) %own, i32 0
  %v0 = load i8, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %own, i32 2
  %v1 = load i8, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %own, i32 4
  %v2 = load i8, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %own, i32 6
  %v3 = load i8, ptr addrspace(3) %p3
  %p4 = getelementptr i8, ptr addrspace(3) %own, i32 8
  %v4 = load i8, ptr addrspace(3) %p4
  %p5 = getelementptr i8, ptr addrspace(3) %own, i32 10
  %v5 = load i8, ptr addrspace(3) %p5
  %p6 = getelementptr i8, ptr addrspace(3) %own, i32 12
  %v6 = load i8, ptr addrspace(3) %p6
  %p7 = getelementptr i8, ptr addrspace(3) %own, i32 14
  %v7 = load i8, ptr addrspace(3) %p7
  %p8 = getelementptr i8, ptr addrspace(3) %own, i32 16
  %v8 = load i8, ptr addrspace(3) %p8
  %p9 = getelementptr i8, ptr addrspace(3) %own, i32 18
  %v9 = load i8, ptr addrspace(3) %p9
  %p10 = getelementptr i8, ptr addrspace(3) %own, i32 20
  %v10 = load i8, ptr addrspace(3) %p10
  %p11 = getelementptr i8, ptr addrspace(3) %own, i32 22
  %v11 = load i8, ptr addrspace(3) %p11
  %p12 = getelementptr i8, ptr addrspace(3) %own, i32 24
  %v12 = load i8, ptr addrspace(3) %p12
  %p13 = getelementptr i8, ptr addrspace(3) %own, i32 26
  %v13 = load i8, ptr addrspace(3) %p13
  %p14 = getelementptr i8, ptr addrspace(3) %own, i32 28
  %v14 = load i8, ptr addrspace(3) %p14
  %p15 = getelementptr i8, ptr addrspace(3) %own, i32 30
  %v15 = load i8, ptr addrspace(3) %p15
  %skip = icmp eq i32 %wanted, 0
  br i1 %skip, label %done, label %use
use:
  %s1 = add i8 %v0, %v1
  %s2 = add i8 %s1, %v2
  %s3 = add i8 %s2, %v3
  %s4 = add i8 %s3, %v4
  %s5 = add i8 %s4, %v5
  %s6 = add i8 %s5, %v6
  %s7 = add i8 %s6, %v7
  %s8 = add i8 %s7, %v8
  %s9 = add i8 %s8, %v9
  %s10 = add i8 %s9, %v10
  %s11 = add i8 %s10, %v11
  %s12 = add i8 %s11, %v12
  %s13 = add i8 %s12, %v13
  %s14 = add i8 %s13, %v14
  %s15 = add i8 %s14, %v15
  store i8 %s15, ptr addrspace(1) %p
  br label %done
done:
  ret void
}
define amdgpu_kernel void @overwritten(ptr addrspace(1) %p, i32 %wanted) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i8, ptr addrspace(3) @tile, i32 %id
  %first = load i8, ptr addrspace(1) %p
  %one = insertelement <32 x i8> poison, i8 %first, i32 0
  %all = shufflevector <32 x i8> %one, <32 x i8> poison, <32 x i32> zeroinitializer
  store <32 x i8> %all, ptr addrspace(3) @tile
  fence syncscope("workgroup") seq_cst
  %p0 = getelementptr i8, ptr addrspace(3) %own, i32 0
  %v0 = load i8, ptr addrspace(3) %p0
  %p1 = getelementptr i8, ptr addrspace(3) %own, i32 2
  %v1 = load i8, ptr addrspace(3) %p1
  %p2 = getelementptr i8, ptr addrspace(3) %own, i32 4
  %v2 = load i8, ptr addrspace(3) %p2
  %p3 = getelementptr i8, ptr addrspace(3) %own, i32 6
  %v3 = load i8, ptr addrspace(3) %p3
  %p4 = getelementptr i8, ptr addrspace(3) %own, i32 8
  %v4 = load i8, ptr addrspace(3) %p4
  %p5 = getelementptr i8, ptr addrspace(3) %own, i32 10
  %v5 = load i8, ptr addrspace(3) %p5
  %p6 = getelementptr i8, ptr addrspace(3) %own, i32 12
  %v6 = load i8, ptr addrspace(3) %p6
  %p7 = getelementptr i8, ptr addrspace(3) %own, i32 14
  %v7 = load i8, ptr addrspace(3) %p7
  %p8 = getelementptr i8, ptr addrspace(3) %own, i32 16
  %v8 = load i8, ptr addrspace(3) %p8
  %p9 = getelementptr i8, ptr addrspace(3) %own, i32 18
  %v9 = load i8, ptr addrspace(3) %p9
  %p10 = getelementptr i8, ptr addrspace(3) %own, i32 20
  %v10 = load i8, ptr addrspace(3) %p10
  %p11 = getelementptr i8, ptr addrspace(3) %own, i32 22
  %v11 = load i8, ptr addrspace(3) %p11
  %p12 = getelementptr i8, ptr addrspace(3) %own, i32 24
  %v12 = load i8, ptr addrspace(3) %p12
  %p13 = getelementptr i8, ptr addrspace(3) %own, i32 26
  %v13 = load i8, ptr addrspace(3) %p13
  %p14 = getelementptr i8, ptr addrspace(3) %own, i32 28
  %v14 = load i8, ptr addrspace(3) %p14
  %p15 = getelementptr i8, ptr addrspace(3) %own, i32 30
  %v15 = load i8, ptr addrspace(3) %p15
  store volatile i8 0, ptr addrspace(3) @tile
  %skip = icmp eq i32 %wanted, 0
  br i1 %skip, label %done, label %use
use:
  %s1 = add i8 %v0, %v1
  %s2 = add i8 %s1, %v2
  %s3 = add i8 %s2, %v3
  %s4 = add i8 %s3, %v4
  %s5 = add i8 %s4, %v5
  %s6 = add i8 %s5, %v6
  %s7 = add i8 %s6, %v7
  %s8 = add i8 %s7, %v8
  %s9 = add i8 %s8, %v9
  %s10 = add i8 %s9, %v10
  %s11 = add i8 %s10, %v11
  %s12 = add i8 %s11, %v12
  %s13 = add i8 %s12, %v13
  %s14 = add i8 %s13, %v14
  %s15 = add i8 %s14, %v15
  store i8 %s15, ptr addrspace(1) %p
  br label %done
done:
  ret void
}
