// With debug information an access shows its source line, as do clang's remarks.

// DEFINE: %{clang} = clang -target amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib -O2 %s
// RUN: %{clang} -g -emit-llvm -c -o %t.bc
// RUN: wavesel explain %t.bc | FileCheck %s
// RUN: %{clang} -emit-llvm -c -o - | wavesel explain - | FileCheck %s --check-prefix=IR
// RUN: %{clang} -fpass-plugin=%plugin -fglobal-isel -Rpass=wavesel -Rpass-missed=wavesel \
// RUN:   -fno-caret-diagnostics -c -o %t.o 2>&1 | FileCheck %s --check-prefix=REMARK

kernel void fill(global float *out, long first) {
  out[first + __builtin_amdgcn_workitem_id_x() * first] = 1;
}

// CHECK:      global_store_dword {{.*}} ; vector_piece_dword, global_vaddr
// CHECK-NEXT:   source.cl:11: out[first + __builtin_amdgcn_workitem_id_x() * first] = 1;
// CHECK-NEXT:   refused fold_small_index

// IR:      global_store_dword
// IR-NEXT:   <stdin>: store float 1.000000e+00, ptr addrspace(1) %

// REMARK-DAG: remark: sized by scalar_piece_x4 (kernel argument) [-Rpass=wavesel]
// REMARK-DAG: source.cl:11:{{[0-9]+}}: remark: selected by global_vaddr [-Rpass=wavesel]
// REMARK-DAG: source.cl:11:{{[0-9]+}}: remark: refused fold_small_index, {{.*}} [-Rpass-missed=wavesel]
