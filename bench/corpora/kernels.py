"""Triton kernels of our own, for the kinds that the packages lack. triton_ir.py reads this file."""

# mypy: ignore-errors

import triton
import triton.language as tl


@triton.jit
def product(a_ptr, b_ptr, out_ptr, M, N, K, stride_a, stride_b, stride_out,
            BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, BLOCK_K: tl.constexpr):
    rows = tl.program_id(0) * BLOCK_M + tl.arange(0, BLOCK_M)
    columns = tl.program_id(1) * BLOCK_N + tl.arange(0, BLOCK_N)
    total = tl.zeros((BLOCK_M, BLOCK_N), tl.float32)
    for start in range(0, K, BLOCK_K):
        k = start + tl.arange(0, BLOCK_K)
        a = tl.load(a_ptr + rows[:, None] * stride_a + k[None, :],
                    (rows[:, None] < M) & (k[None, :] < K), 0.0)
        b = tl.load(b_ptr + k[:, None] * stride_b + columns[None, :],
                    (k[:, None] < K) & (columns[None, :] < N), 0.0)
        total = tl.dot(a, b, total)
    tl.store(out_ptr + rows[:, None] * stride_out + columns[None, :], total,
             (rows[:, None] < M) & (columns[None, :] < N))


@triton.jit
def attention(q_ptr, k_ptr, v_ptr, out_ptr, length, stride, scale,
              BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, HEAD: tl.constexpr):
    rows = tl.program_id(0) * BLOCK_M + tl.arange(0, BLOCK_M)
    at = tl.program_id(1) * HEAD + tl.arange(0, HEAD)
    q = tl.load(q_ptr + rows[:, None] * stride + at[None, :], rows[:, None] < length, 0.0)
    peak = tl.full((BLOCK_M,), -1e30, tl.float32)
    weight = tl.zeros((BLOCK_M,), tl.float32)
    total = tl.zeros((BLOCK_M, HEAD), tl.float32)
    for start in range(0, (tl.program_id(0) + 1) * BLOCK_M, BLOCK_N):
        keys = start + tl.arange(0, BLOCK_N)
        k = tl.load(k_ptr + keys[None, :] * stride + at[:, None], keys[None, :] < length, 0.0)
        v = tl.load(v_ptr + keys[:, None] * stride + at[None, :], keys[:, None] < length, 0.0)
        scores = tl.where(rows[:, None] >= keys[None, :], tl.dot(q, k) * scale, -1e6)
        higher = tl.maximum(peak, tl.max(scores, 1))
        shares = tl.exp2(scores - higher[:, None])
        decay = tl.exp2(peak - higher)
        weight = weight * decay + tl.sum(shares, 1)
        total = tl.dot(shares.to(v.dtype), v, total * decay[:, None])
        peak = higher
    tl.store(out_ptr + rows[:, None] * stride + at[None, :], total / weight[:, None],
             rows[:, None] < length)


@triton.jit
def layer_norm(x_ptr, gain_ptr, out_ptr, N, stride, eps, BLOCK_SIZE: tl.constexpr):
    at = tl.arange(0, BLOCK_SIZE)
    x = tl.load(x_ptr + tl.program_id(0) * stride + at, at < N, 0.0).to(tl.float32)
    centred = tl.where(at < N, x - tl.sum(x) / N, 0.0)
    gain = tl.load(gain_ptr + at, at < N).to(tl.float32)
    tl.store(out_ptr + tl.program_id(0) * stride + at,
             centred * tl.rsqrt(tl.sum(centred * centred) / N + eps) * gain, at < N)


@triton.jit
def running_sum(x_ptr, out_ptr, N, stride, BLOCK_SIZE: tl.constexpr):
    carried = 0.0
    for start in range(0, N, BLOCK_SIZE):
        at = start + tl.arange(0, BLOCK_SIZE)
        x = tl.load(x_ptr + tl.program_id(0) * stride + at, at < N, 0.0).to(tl.float32)
        tl.store(out_ptr + tl.program_id(0) * stride + at, tl.cumsum(x) + carried, at < N)
        carried += tl.sum(x)
