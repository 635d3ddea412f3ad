// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Instantiates rocPRIM's kernels.

#include <rocprim/rocprim.hpp>

template <typename T> void sums(void *Space, size_t Bytes, T *In, T *Out, int *Index, size_t N) {
  rocprim::reduce(Space, Bytes, In, Out, N, rocprim::plus<T>());
  rocprim::inclusive_scan(Space, Bytes, In, Out, N, rocprim::maximum<T>());
  rocprim::segmented_reduce(Space, Bytes, In, Out, N, Index, Index + 1, rocprim::plus<T>(), T());
  rocprim::transform(In, Out, N, [] __device__(T X) { return X * X + 1; });
}

void all(void *Space, size_t Bytes, float *F, double *D, unsigned char *B, int *I, long *L, size_t N) {
  sums(Space, Bytes, F, F, I, N);
  sums(Space, Bytes, B, B, I, N);
  sums(Space, Bytes, L, L, I, N);
  rocprim::radix_sort_keys(Space, Bytes, F, F, N);
  rocprim::merge_sort(Space, Bytes, D, D, N);
  rocprim::merge(Space, Bytes, I, I, I, N, N);
  rocprim::select(Space, Bytes, I, B, I, I, N);
  rocprim::unique(Space, Bytes, L, L, I, N);
  rocprim::lower_bound(Space, Bytes, D, D, I, N, N);
  rocprim::histogram_even(Space, Bytes, B, N, I, 257, 0, 256);
  rocprim::histogram_range(Space, Bytes, F, N, I, 64, F);
  rocprim::reduce_by_key(Space, Bytes, I, F, N, I, F, I);
}
