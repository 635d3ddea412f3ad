"""Inputs for kernels of the Triton and HIP corpora, and their results as the host computes them."""

import bisect
import functools
import itertools
import math
import random
import re
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# Bits of exponent and of fraction, and the bias. The names are Triton's.
NARROW = {"fp16": (5, 10, 15), "bf16": (8, 7, 127), "fp8e5": (5, 2, 15), "fp8e4nv": (4, 3, 7),
          "fp8e4b8": (4, 3, 8)}
BYTE_FLOATS = {"gfx942": "fp8e4b8", "gfx1100": "fp8e5"}
WIDE = {"f32": "<f", "f64": "<d"}
HIP_TYPES = {"f": "f32", "d": "f64", "h": "u8", "l": "u64"}  # by their mangled names


def size_of(kind: str) -> int:
    return (sum(NARROW[kind][:2]) + 1 if kind in NARROW else int(kind[1:])) // 8


def decode(kind: str, bits: int) -> float:
    """An infinity or a NaN of a narrow format reads as a large number."""
    if kind in WIDE:
        return float(struct.unpack(WIDE[kind], bits.to_bytes(size_of(kind), "little"))[0])
    if kind not in NARROW:
        return bits
    exponents, fractions, bias = NARROW[kind]
    rest, fraction = divmod(bits, 1 << fractions)
    sign, exponent = divmod(rest, 1 << exponents)
    return math.ldexp((fraction + (bool(exponent) << fractions)) * (1 - 2 * sign),
                      max(exponent, 1) - bias - fractions)


def encode(kind: str, value: float) -> int:
    """A narrow format must hold the value exactly."""
    if kind in WIDE:
        return int.from_bytes(struct.pack(WIDE[kind], value), "little")
    top = 1 << 8 * size_of(kind) - 1
    if kind not in NARROW:
        return int(value) % (2 * top)
    return top * (value < 0) + bisect.bisect_left(range(top), abs(value),
                                                  key=functools.partial(decode, kind))


@dataclass
class Buffer:
    kind: str
    values: Sequence[float]
    expected: Sequence[float] | None = None
    # Beyond the last place of the format.
    tolerance: float = 0

    @property
    def size(self) -> int:
        return size_of(self.kind)

    def contents(self) -> bytes:
        bits = {value: encode(self.kind, value) for value in set(self.values)}
        return b"".join(bits[value].to_bytes(self.size, "little") for value in self.values)

    def mismatch(self, actual: list[int]) -> str | None:
        unit = 2.0 ** -NARROW[self.kind][1] if self.kind in NARROW else 0
        for at, (bits, wanted) in enumerate(zip(actual, self.expected or [])):
            got = decode(self.kind, bits)
            if not (got == wanted or abs(got - wanted) <= self.tolerance + unit * abs(wanted)):
                return f"element {at} is {got}, not {wanted}"
        return None


@dataclass
class Launch:
    arguments: list[Buffer | str]
    groups: tuple[int, int] = (1, 1)
    group: int = 0  # Zero for the largest that the kernel allows.


def output(kind: str, expected: Sequence[float], tolerance: float = 0) -> Buffer:
    return Buffer(kind, [7] * len(expected), expected, tolerance)


def integers(*values: int) -> list[str]:
    return [f"i32:{value}" for value in values]


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


class References:
    """One method for each kernel. The sizes are no multiples of a block, so masks matter."""

    def __init__(self, kind: str) -> None:
        self.kind, self.rng = kind, random.Random(0)

    def matrix(self, rows: int, columns: int) -> list[list[float]]:
        """Every format holds these."""
        return [[self.rng.randint(-4, 4) / 4 for _ in range(columns)] for _ in range(rows)]

    def given(self, matrix: list[list[float]]) -> Buffer:
        return Buffer(self.kind, list(itertools.chain(*matrix)))

    def product(self) -> Launch:
        a, b = self.matrix(80, 48), self.matrix(48, 48)
        out = output(self.kind, [dot(row, column) for row in a for column in zip(*b)])
        return Launch([self.given(a), self.given(b), out, *integers(80, *[48] * 5)], (2, 1))

    def attention(self) -> Launch:
        q, k, v = (self.matrix(80, 64) for _ in "qkv")
        expected = []
        for row, query in enumerate(q):
            shares = [2 ** (dot(query, key) / 4) for key in k[:row + 1]]
            expected += [dot(shares, column) / sum(shares) for column in zip(*v[:row + 1])]
        # The kernel rounds the shares to its format.
        out = output(self.kind, expected, 2.0 ** -NARROW[self.kind][1])
        return Launch([*map(self.given, [q, k, v]), out, *integers(80, 64), "f32:0.25"], (2, 1))

    def layer_norm(self) -> Launch:
        x, gain = self.matrix(2, 912), self.matrix(1, 912)
        expected = []
        for row in x:
            mean = sum(row) / 912
            centred = [value - mean for value in row]
            spread = math.sqrt(dot(centred, centred) / 912 + 0.5)
            expected += [value / spread * own for value, own in zip(centred, gain[0])]
        # The smallest results are denormal in 8 bits.
        out = output(self.kind, expected, 2e-3 if size_of(self.kind) == 1 else 1e-5)
        return Launch([self.given(x), self.given(gain), out, *integers(912, 912), "f32:0.5"],
                      (2, 1))

    def running_sum(self) -> Launch:
        x = self.matrix(2, 1200)
        out = output(self.kind, [total for row in x for total in itertools.accumulate(row)])
        return Launch([self.given(x), out, *integers(1200, 1200)], (2, 1))

    def dequantize_rowwise(self) -> Launch:
        x, scales = self.matrix(2, 1024), [3.0, -2.0]
        out = output(self.kind, [own * scale / 2 for row, scale in zip(x, scales) for own in row])
        return Launch([self.given(x), Buffer("f32", scales), out, "f32:0.5", "i32:2048"], (2, 1))

    def numbers(self, count: int) -> list[int]:
        return [self.rng.randrange(200 if self.kind != "u64" else 1 << 50) for _ in range(count)]

    def total(self, values: list[int]) -> float:
        return decode(self.kind, encode(self.kind, sum(values)))

    def block_reduce(self) -> Launch:
        x = self.numbers(700)
        return Launch([Buffer(self.kind, x), "u64:700", output(self.kind, [self.total(x)]),
                       f"{self.kind}:0", "u8:0"])

    def segmented_reduce(self) -> Launch:
        x, starts, ends = self.numbers(900), [0, 5, 300], [5, 300, 900]
        out = output(self.kind, [self.total(x[start:end]) for start, end in zip(starts, ends)])
        return Launch([Buffer(self.kind, x), out, Buffer("u32", starts), Buffer("u32", ends),
                       "u8:0", f"{self.kind}:0"], (3, 1))

    def single_scan(self) -> Launch:
        x = [value * index // 600 for index, value in enumerate(self.numbers(600))]
        return Launch([Buffer(self.kind, x), "u64:600", f"{self.kind}:0",
                       output(self.kind, list(itertools.accumulate(x, max))), "u8:0"])

    def sort_single(self, count: int) -> Launch:
        x = [self.rng.randint(-1 << 20, 1 << 20) / 64 for _ in range(count)]
        return Launch([Buffer("f32", x), output("f32", sorted(x)), "null", "null",
                       *integers(count, 0, 32)])

    def squares(self) -> Launch:
        # The sum of a signed type must not overflow.
        x = [value % (1 << 31) for value in self.numbers(1500)]
        return Launch([Buffer(self.kind, x), "u64:1500",
                       output(self.kind, [self.total([value * value, 1]) for value in x]), "u8:0"])

    def draw(self, cipher: Callable[[list[int], list[int], int], list[int]], count: int,
             keys: int) -> Launch:
        width = 8 * size_of(self.kind)
        key, *counters = ([self.rng.getrandbits(width) for _ in range(n)]
                          for n in [keys] + [count] * 70)
        expected = [word for counter in counters for word in cipher(counter, key, width)]
        return Launch([f"{self.kind}:{','.join(map(str, key))}",
                       Buffer(self.kind, sum(counters, []), expected)], group=70)

    def xorwow(self, is_double: bool) -> Launch:
        """A state is a counter, five words for normal numbers, five of xorshift, and padding."""
        states = [[self.rng.getrandbits(32) for _ in range(12)] for _ in range(70)]
        given = Buffer("u32", sum(states, []))

        def advance(state: list[int]) -> int:
            t = state[6] ^ state[6] >> 2
            state[6:11] = *state[7:11], (state[10] ^ state[10] << 4 ^ t ^ t << 1) % (1 << 32)
            state[0] = (state[0] + 362437) % (1 << 32)
            return (state[0] + state[10]) % (1 << 32)

        draws = [(advance(state) + (advance(state) >> 11 << 32) + 1) / 2 ** 53 if is_double else
                 (advance(state) + 1) / 2 ** 32 for state in states * 3]
        given.expected = sum(states, [])
        out = output("f64", draws, 1e-15 if is_double else 1e-7)
        return Launch([given, out, "i32:210"], group=70)


def philox(x: list[int], key: list[int], width: int) -> list[int]:
    """Ten rounds, as Salmon and others define them."""
    factors, steps = {
        (2, 32): ([0xd256d193], [0x9e3779b9]),
        (4, 32): ([0xd2511f53, 0xcd9e8d57], [0x9e3779b9, 0xbb67ae85]),
        (4, 64): ([0xd2e7470ee14c6c93, 0xca5a826395121157],
                  [0x9e3779b97f4a7c15, 0xbb67ae8584caa73b]),
    }[len(x), width]
    for _ in range(10):
        products = [divmod(word * factor, 1 << width) for word, factor in zip(x[::2], factors)]
        x = [word for (high, low), odd, own in zip(reversed(products), x[1::2], key)
             for word in (high ^ odd ^ own, low)]
        key = [(own + step) % (1 << width) for own, step in zip(key, steps)]
    return x


def threefry(x: list[int], key: list[int], width: int) -> list[int]:
    """Twenty rounds."""
    turns = {(2, 32): [13, 15, 26, 6, 17, 29, 16, 24], (2, 64): [16, 42, 12, 31, 16, 32, 24, 21],
             (4, 32): [10, 26, 11, 21, 13, 27, 23, 5, 6, 20, 17, 11, 25, 10, 18, 20]}[len(x), width]
    rotations, modulus = itertools.cycle(turns), 1 << width
    key = [*key, functools.reduce(int.__xor__, key, 0x1bd11bdaa9fc1a22 >> 64 - width)]
    x = [(word + own) % modulus for word, own in zip(x, key)]
    for done in range(1, 21):
        pairs = [(0, 1), (2, 3)] if done % 2 else [(0, 3), (2, 1)]
        for a, b in pairs if len(x) == 4 else [(0, 1)]:
            x[a] = (x[a] + x[b]) % modulus
            x[b] = sum(divmod(x[b] << next(rotations), modulus)) ^ x[a]
        if done % 4 == 0:
            x = [(word + key[(done // 4 + index) % len(key)]) % modulus
                 for index, word in enumerate(x)]
            x[-1] = (x[-1] + done // 4) % modulus
    return x


def reference_for(name: str, chip: str, module: str) -> Launch | None:
    """For a file of the corpus, if the host knows what its kernel computes."""
    if match := re.match(r"(?:wavesel.kernels|bitsandbytes.dequantize_rowwise)-(\w+)-(\w+)", name):
        kind = BYTE_FLOATS.get(chip, "fp8e4nv") if match[2] == "fp8" else match[2]
        maker: Callable[[], Launch] | None = getattr(References(kind), match[1], None)
        return maker() if maker else None
    if match := re.match(r"random123.draw_(\w+)(\d)x(\d+)", name):
        count, is_philox = int(match[2]), match[1] == "philox"
        return References(f"u{match[3]}").draw(philox if is_philox else threefry, count,
                                               count >> is_philox)
    if name.startswith("rocrand.xorwow_uniform"):
        return References("u32").xorwow("double" in name)
    symbol = "".join(re.findall(r"^define .*amdgpu_kernel void @(\w+)", module, re.M))
    if match := re.search(r"sort_single_kernelILj(\d+)ELj(\d+)E", symbol):
        return References("f32").sort_single(int(match[1]) * int(match[2]) - 3)
    if match := re.search(r"transform_kernel.*4sumsI(\w)", symbol):
        return References(HIP_TYPES[match[1]]).squares()
    if match := re.search(r"(block_reduce|segmented_reduce|single_scan)_kernel.*?configILj0E(\w)",
                          symbol):
        method: Callable[[], Launch] = getattr(References(HIP_TYPES[match[2]]), match[1])
        return method()
    return None
