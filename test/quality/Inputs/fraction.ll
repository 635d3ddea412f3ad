; OpenCL's fract is one instruction and a test for an infinity.
; tuning: exposed-fractions
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; run: --grid=6 f64[6] f64[]:2.25,-0.25,inf,-inf,nan,-0x1p-80 => 0.25,0.75,0,0,nan,0.9999999999999999
; k must: v_fract_f64
; k never: v_floor|v_cmp_o_
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr double, ptr addrspace(1) %in, i32 %id
  %x = load double, ptr addrspace(1) %p
  %whole = call double @llvm.floor(double %x)
  %rest = fsub double %x, %whole
  %below = call double @llvm.minimumnum(double %rest, double 0x3FEFFFFFFFFFFFFF)
  %size = call double @llvm.fabs(double %x)
  %bounded = fcmp une double %size, 0x7FF0000000000000
  %finite = select i1 %bounded, double %below, double 0.0
  %number = fcmp ord double %x, 0.0
  %r = select i1 %number, double %finite, double %x
  %at = getelementptr double, ptr addrspace(1) %out, i32 %id
  store double %r, ptr addrspace(1) %at
  ret void
}
