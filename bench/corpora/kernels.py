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


@triton.jit
def decayed_product(a_ptr, b_ptr, mean_ptr, max_ptr, out_ptr, M, N, K, a_row, a_step, b_row, b_step,
                    mean_step, out_row, out_step, a_batch, b_batch, out_batch,
                    BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, BLOCK_K: tl.constexpr):
    """No stride is 1, so each element has an address and a mask of its own."""
    batch = tl.program_id(2)
    rows = tl.program_id(0) * BLOCK_M + tl.arange(0, BLOCK_M)
    columns = tl.program_id(1) * BLOCK_N + tl.arange(0, BLOCK_N)
    k = tl.arange(0, BLOCK_K)
    a_at = a_ptr + batch * a_batch + rows[:, None] * a_row + k[None, :] * a_step
    b_at = b_ptr + batch * b_batch + k[:, None] * b_row + columns[None, :] * b_step
    ages = tl.load(mean_ptr + rows * mean_step, rows < M, 0.0)
    total = tl.zeros((BLOCK_M, BLOCK_N), tl.float32)
    for start in range(0, K, BLOCK_K):
        a = tl.load(a_at, (rows[:, None] < M) & (k[None, :] < K - start), 0.0).to(tl.float32)
        earlier = tl.load(max_ptr + (start + k) * mean_step, k < K - start, 0.0)
        a *= tl.exp(ages[:, None] - earlier[None, :])
        a = tl.where(rows[:, None] >= start + k[None, :], a, 0.0)
        b = tl.load(b_at, (k[:, None] < K - start) & (columns[None, :] < N), 0.0)
        total += tl.dot(a.to(b.dtype), b)
        a_at += BLOCK_K * a_step
        b_at += BLOCK_K * b_row
    tl.store(out_ptr + batch * out_batch + rows[:, None] * out_row + columns[None, :] * out_step,
             total, (rows[:, None] < M) & (columns[None, :] < N))


@triton.jit
def gated_heads(x_ptr, y_ptr, gate_ptr, mean_ptr, out_ptr, M, N, heads, x_row, x_head, y_row,
                y_head, gate_row, mean_head, out_row,
                BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, HEAD: tl.constexpr):
    """Several tiles stay alive around a loop."""
    rows = tl.program_id(0) * BLOCK_M + tl.arange(0, BLOCK_M)
    columns = tl.program_id(1) * BLOCK_N + tl.arange(0, BLOCK_N)
    at = tl.arange(0, HEAD)
    inside = (rows[:, None] < M) & (columns[None, :] < N)
    gate = tl.load(gate_ptr + rows[:, None] * gate_row + columns[None, :], inside, 0.0)
    x_at = x_ptr + rows[:, None] * x_row + at[None, :]
    y_at = y_ptr + at[:, None] + columns[None, :] * y_row
    total = tl.zeros((BLOCK_M, BLOCK_N), tl.float32)
    for head in range(heads):
        scores = tl.dot(tl.load(x_at, rows[:, None] < M, 0.0),
                        tl.load(y_at, columns[None, :] < N, 0.0))
        here = tl.load(mean_ptr + head * mean_head + rows, rows < M, 0.0)
        there = tl.load(mean_ptr + head * mean_head + columns, columns < N, 0.0)
        scores *= tl.exp(here[:, None] - there[None, :])
        sums = tl.cumsum(tl.where(rows[:, None] > columns[None, :], scores * gate, 0.0), 1)
        tl.store(mean_ptr + (heads + head) * mean_head + columns, tl.sum(sums, 0), columns < N)
        total += scores
        x_at += x_head
        y_at += y_head
    tl.store(out_ptr + rows[:, None] * out_row + columns[None, :], total, inside)
