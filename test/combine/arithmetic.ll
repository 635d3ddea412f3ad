; RUN: %select -mcpu=gfx900 %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: scalar_magnitude:
; CHECK: s_abs_i32 s0, s0
define amdgpu_ps i32 @scalar_magnitude(i32 inreg %x) {
  %sign = ashr i32 %x, 31
  %sum = add i32 %x, %sign
  %v = xor i32 %sum, %sign
  ret i32 %v
}

; CHECK-LABEL: scalar_mask:
; CHECK: s_cmp_lt_u32 s0, s1
; CHECK-NEXT: s_cselect_b32 s0, -1, 0
define amdgpu_ps i32 @scalar_mask(i32 inreg %x, i32 inreg %y) {
  %less = icmp ult i32 %x, %y
  %v = sext i1 %less to i32
  ret i32 %v
}

; CHECK-LABEL: shifted_boolean:
; CHECK: v_cndmask_b32_e64 v0, 0, 16, vcc
; CHECK-NEXT: s_setpc
define i32 @shifted_boolean(i32 %x, i32 %y) {
  %less = icmp ult i32 %x, %y
  %bit = zext i1 %less to i32
  %v = shl i32 %bit, 4
  ret i32 %v
}

; CHECK-LABEL: counted:
; CHECK: v_addc_co_u32_e32 v0, vcc, 0, v2, vcc
define i32 @counted(i32 %x, i32 %y, i32 %count) {
  %less = icmp ult i32 %x, %y
  %bit = zext i1 %less to i32
  %v = add i32 %count, %bit
  ret i32 %v
}

; CHECK-LABEL: shifted_back:
; CHECK: v_and_b32_e32 v0, 0xf0, v0
; CHECK: v_lshrrev_b32_e32 v0, 2, v0
; CHECK-NOT: v_lshl
define i32 @shifted_back(i32 %x) {
  %field = and i32 %x, 240
  store volatile i32 %field, ptr addrspace(3) poison
  %down = lshr i32 %field, 4
  %v = shl i32 %down, 2
  ret i32 %v
}

; CHECK-LABEL: bit_inserted:
; CHECK-NOT: v_and
; CHECK: v_lshl_or_b32 v0, v0, v1, v2
define i32 @bit_inserted(i32 %x, i32 %n, i32 %y) {
  %amount = and i32 %n, 31
  %shifted = shl i32 %x, %amount
  %v = or i32 %y, %shifted
  ret i32 %v
}

; CHECK-LABEL: scalars_first:
; CHECK: s_add_i32 [[SUM:s[0-9]+]], s{{[01]}}, s{{[01]}}
; CHECK-NEXT: v_add_u32_e32 v0, [[SUM]], v0
define amdgpu_ps float @scalars_first(i32 inreg %a, i32 inreg %b, i32 %x) {
  %first = add i32 %a, %x
  %sum = add i32 %first, %b
  %v = bitcast i32 %sum to float
  ret float %v
}

; CHECK-LABEL: negated_twice:
; CHECK-NOT: s_xor
; CHECK: s_and_saveexec_b64
define amdgpu_ps void @negated_twice(i32 %x, ptr addrspace(1) %p) {
  %zero = icmp eq i32 %x, 0
  %odd = trunc i32 %x to i1
  %either = or i1 %zero, %odd
  %not = xor i1 %either, true
  %again = xor i1 %not, true
  br i1 %again, label %then, label %end
then:
  store i32 %x, ptr addrspace(1) %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: one_constant:
; CHECK: v_mov_b32_e32 [[SEVEN:v[0-9]+]], 7
; CHECK-NOT: v_mov
; CHECK: global_store_dword v[0:1], [[SEVEN]], off
; CHECK-NOT: v_mov
; CHECK: global_store_dword v[2:3], [[SEVEN]], off
define amdgpu_ps void @one_constant(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  store i32 7, ptr addrspace(1) %p
  store i32 7, ptr addrspace(1) %q
  ret void
}

; CHECK-LABEL: quotient:
; CHECK: v_ashrrev_i32
; CHECK-NOT: v_ashrrev_i32
; CHECK: return
define amdgpu_ps float @quotient(i32 %x, i32 %y) {
  %q = sdiv i32 %x, %y
  %v = bitcast i32 %q to float
  ret float %v
}

; CHECK-LABEL: half_masks:
; CHECK-NOT: v_bfe_i32
; CHECK: return
define amdgpu_ps <2 x half> @half_masks(<2 x i16> %x, <2 x i16> %y) {
  %less = icmp slt <2 x i16> %x, %y
  %masks = sext <2 x i1> %less to <2 x i16>
  %v = bitcast <2 x i16> %masks to <2 x half>
  ret <2 x half> %v
}

; CHECK-LABEL: larger_byte:
; CHECK: v_max_u16_e32
define amdgpu_ps void @larger_byte(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %x = load i8, ptr addrspace(1) %p
  %y = load i8, ptr addrspace(1) %q
  %v = call i8 @llvm.umax(i8 %x, i8 %y)
  store i8 %v, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: uniform_bfloat:
; CHECK-NOT: s_and_b32
; CHECK: s_lshl_b32 s0, s0, 16
define amdgpu_ps float @uniform_bfloat(ptr addrspace(4) inreg %p) {
  %x = load bfloat, ptr addrspace(4) %p, align 4
  %v = fpext bfloat %x to float
  ret float %v
}
