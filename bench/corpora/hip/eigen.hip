// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Instantiates the kernels of Eigen's tensors.

#define EIGEN_USE_GPU
#define EIGEN_USE_HIP
#define EIGEN_DEFAULT_DENSE_INDEX_TYPE int
#include <unsupported/Eigen/CXX11/Tensor>

template <typename T, int Rank> using Map = Eigen::TensorMap<Eigen::Tensor<T, Rank>>;

template <typename T>
void expressions(Eigen::GpuDevice &GPU, Map<T, 3> A, Map<T, 3> B, Map<T, 2> M, Map<T, 0> One) {
  const Eigen::array<int, 3> Order{2, 0, 1};
  const Eigen::array<int, 1> Axis{1};
  A.device(GPU) = A * B + B.constant(T(2));
  A.device(GPU) = B.sigmoid() * B.tanh();
  A.device(GPU) = (A > B).select(A.abs().sqrt(), B.cwiseMax(T(0)));
  A.device(GPU) = B.shuffle(Order);
  A.device(GPU) = B.broadcast(Order);
  A.device(GPU) = B.slice(Order, Order) - A;
  A.device(GPU) = B.cumsum(1);
  M.device(GPU) = A.maximum(Axis);
  One.device(GPU) = A.sum();
}

template void expressions(Eigen::GpuDevice &, Map<float, 3>, Map<float, 3>, Map<float, 2>, Map<float, 0>);
template void expressions(Eigen::GpuDevice &, Map<double, 3>, Map<double, 3>, Map<double, 2>, Map<double, 0>);

void convolve(Eigen::GpuDevice &GPU, Map<float, 3> A, Map<float, 2> Weights) {
  A.device(GPU) = A.convolve(Weights, Eigen::array<int, 2>{0, 1});
}
