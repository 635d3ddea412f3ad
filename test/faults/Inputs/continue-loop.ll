; An OpenCL loop with a continue: two edges lead back to its header.
; workaround: shared-header
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0
; run: --grid=8 u32[8] u32:5 => 3549353245,365029301,2189213185,2204235937,1603,2002,2401,2800
define amdgpu_kernel void @k(ptr addrspace(1) %arg, i32 %arg1) {
bb:
  %i = tail call i32 @llvm.amdgcn.workitem.id.x()
  %i2 = mul nuw nsw i32 %i, 399
  %i3 = add nuw nsw i32 %i2, 7
  %i4 = and i32 %i3, 64
  %i5 = icmp eq i32 %i4, 0
  br i1 %i5, label %bb6, label %bb46

bb6:
  %i7 = mul i32 %arg1, 399
  %i8 = add i32 %i7, 3
  br label %bb9

bb9:
  %i10 = phi i32 [ %i8, %bb6 ], [ %i26, %bb25 ]
  %i11 = phi i32 [ %i3, %bb6 ], [ %i27, %bb25 ]
  %i12 = mul i32 %i11, 67
  %i13 = add i32 %i12, 11
  %i14 = mul i32 %i10, 67
  %i15 = add i32 %i14, 7
  %i16 = and i32 %i13, 64
  %i17 = icmp eq i32 %i16, 0
  br i1 %i17, label %bb28, label %bb18

bb18:
  %i19 = mul i32 %i13, 207
  %i20 = add i32 %i19, 8
  %i21 = mul i32 %i15, 207
  %i22 = add i32 %i21, 4
  %i23 = and i32 %i20, 64
  %i24 = icmp eq i32 %i23, 0
  br i1 %i24, label %bb37, label %bb25

bb25:
  %i26 = phi i32 [ %i43, %bb37 ], [ %i22, %bb18 ]
  %i27 = phi i32 [ %i41, %bb37 ], [ %i20, %bb18 ]
  br label %bb9

bb28:
  %i29 = phi i32 [ %i34, %bb28 ], [ %i15, %bb9 ]
  %i30 = phi i32 [ %i32, %bb28 ], [ %i13, %bb9 ]
  %i31 = mul i32 %i30, 305
  %i32 = add i32 %i31, 9
  %i33 = mul i32 %i29, 305
  %i34 = add i32 %i33, 5
  %i35 = and i32 %i34, 64
  %i36 = icmp eq i32 %i35, 0
  br i1 %i36, label %bb28, label %bb37

bb37:
  %i38 = phi i32 [ %i22, %bb18 ], [ %i34, %bb28 ]
  %i39 = phi i32 [ %i20, %bb18 ], [ %i32, %bb28 ]
  %i40 = mul i32 %i39, 287
  %i41 = add i32 %i40, 10
  %i42 = mul i32 %i38, 287
  %i43 = add i32 %i42, 6
  %i44 = and i32 %i41, 64
  %i45 = icmp eq i32 %i44, 0
  br i1 %i45, label %bb46, label %bb25

bb46:
  %i47 = phi i32 [ %i3, %bb ], [ %i41, %bb37 ]
  %i48 = zext nneg i32 %i to i64
  %i49 = getelementptr inbounds nuw i32, ptr addrspace(1) %arg, i64 %i48
  store i32 %i47, ptr addrspace(1) %i49, align 4
  ret void
}
