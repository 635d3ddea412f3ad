; workaround: asm-goto
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; llc: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O0

; run: --kernel=goto u32[1] u32:0 => 11
; run: --kernel=goto u32[1] u32:4 => 24
define amdgpu_kernel void @goto(ptr addrspace(1) %out, i32 %n) {
entry:
  %copy = callbr i32 asm "s_mov_b32 $0, $1\0As_cmp_lg_u32 $1, 0\0As_cbranch_scc1 ${2:l}", "=&s,s,!i,~{scc}"(i32 %n)
      to label %zero [label %other]
zero:
  store i32 11, ptr addrspace(1) %out
  ret void
other:
  %sum = add i32 %copy, 20
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

; A boolean in SGPRs is a lane mask.
; run: --kernel=mask --grid=4 u32[4] => 5,5,0,5
define amdgpu_kernel void @mask(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %two = icmp eq i32 %id, 2
  %same = call i1 asm "", "=s,0"(i1 %two)
  %r = call i32 asm "v_cndmask_b32 $0, $1, 0, $2", "=v,I,s"(i32 5, i1 %same)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

; run: --kernel=small x16[]:0x3f80,0,0,0 => 0x3f80,0xbf80,0x0007,0x0000
define amdgpu_kernel void @small(ptr addrspace(1) %p) {
  %x = load bfloat, ptr addrspace(1) %p
  %flipped = call bfloat asm "v_xor_b32 $0, 0x8000, $1", "=v,v"(bfloat %x)
  %second = getelementptr i16, ptr addrspace(1) %p, i32 1
  store bfloat %flipped, ptr addrspace(1) %second
  %third = getelementptr i16, ptr addrspace(1) %p, i32 2
  call void asm "v_mov_b32 $0, 7", "=*v"(ptr addrspace(1) elementtype(i8) %third)
  ret void
}

; symbol must: ; at "?a\$b"?\+8\n
@"a$b" = addrspace(1) global [4 x i32] zeroinitializer
define void @symbol() {
  call void asm sideeffect "; at ${0:c}", "i"(ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @"a$b", i32 8))
  ret void
}
