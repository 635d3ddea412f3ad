"""The arithmetic and addresses of random kernels.

Nothing here is poison or undefined. An index carries the list of values it can take, so a
no-wrap flag is set only where it holds, and every access stays inside its buffer.
"""

from dataclasses import dataclass

LANES, GROUP = 80, 40
INPUT_BYTES = 16384
# A work-item owns one slice of the output. It may access the start; its variables go after.
SLICE, SLICE_FREE = 256, 160
WIDTHS = [1, 16, 32, 32, 32, 64]
# At the edges of immediate fields and of signed and unsigned ranges.
EDGES = [0, 4, 16, 64, 256, 1024, 2048, 4096, 8192, 1 << 15, 1 << 16, 1 << 19, 1 << 20, 1 << 23,
         1 << 31, 1 << 32]


def signed(value, width):
    value %= 1 << width
    return value - (value >> width - 1 << width)


@dataclass
class Index:
    name: str
    width: int
    # Pairs of the start of the work-item's slice (0 if that does not matter) and a value.
    samples: list
    uniform: bool


class Values:
    def __init__(self, rng):
        self.rng = rng
        self.lines = []
        self.names = 0
        # (type, uniform) -> allocas, which mem2reg turns into phis.
        self.variables = {}
        # Loop counters and guarded values that are in scope.
        self.bounded = []

    def chance(self, probability):
        return self.rng.random() < probability

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def do(self, text):
        self.lines.append("  " + text)

    def let(self, text):
        name = self.fresh("%v")
        self.do(f"{name} = {text}")
        return name

    def variable(self, kind, uniform):
        return self.rng.choice(self.variables[kind, uniform])

    def read(self, kind, uniform):
        return self.let(f"load {kind}, ptr addrspace(5) {self.variable(kind, uniform)}")

    def resize(self, value, old, new, extend="zext"):
        if old == new:
            return value
        return self.let(f"{'trunc' if new < old else extend} i{old} {value} to i{new}")

    def edge(self):
        return self.rng.choice([1, 1, -1]) * self.rng.choice(EDGES) + \
            self.rng.choice([0, 0, 0, -16, -8, -4, -4, -1, 1, 2, 4, 12])

    def opaque(self, value, width):
        """A constant that the compiler cannot see."""
        return self.let(f"xor i{width} {self.resize('%zero', 64, width)}, {signed(value, width)}")

    def condition(self, uniform, depth=1):
        roll = self.rng.random()
        if roll < 0.25:
            return self.read("i1", uniform)
        if roll < 0.4 and depth:
            left = self.condition(uniform, depth - 1)
            right = self.condition(uniform or self.chance(0.5), depth - 1)
            return self.let(f"{self.rng.choice(['and', 'or', 'xor'])} i1 {left}, {right}")
        if roll < 0.5:
            return self.resize(self.value(32, uniform, depth), 32, 1)
        if roll < 0.6:
            return self.let(f"fcmp olt float {self.small_float(uniform, 0)}, 2048.0")
        if roll < 0.65:
            kind = "ptr addrspace(1)"
            return self.let(f"icmp ult {kind} {self.read(kind, uniform)}, {self.read(kind, True)}")
        width = self.rng.choice(WIDTHS[1:])
        left, right = self.value(width, uniform, depth), self.value(width, True, 0)
        predicate = self.rng.choice(["ult", "uge", "slt", "sgt", "eq", "ne"])
        if predicate in ("eq", "ne"):
            left, right = self.let(f"and i{width} {left}, 3"), self.rng.randrange(4)
        return self.let(f"icmp {predicate} i{width} {left}, {right}")

    def small_float(self, uniform, depth):
        bits = self.let(f"and i32 {self.value(32, uniform, depth)}, 4095")
        return self.let(f"uitofp i32 {bits} to float")

    def value(self, width, uniform, depth=2):
        rng, kind = self.rng, f"i{width}"
        if width == 1:
            return self.condition(uniform)
        roll = rng.random()
        if not depth or roll < 0.25:
            return self.read(kind, uniform)
        if roll < 0.37:
            old = rng.choice(WIDTHS)
            value = self.value(old, uniform, depth - 1) if old > 1 else self.condition(uniform, 0)
            return self.resize(value, old, width, rng.choice(["zext", "sext"]))
        if roll < 0.44:
            # Only the VALU computes with floats, also where they are uniform.
            product = self.let(f"fmul float {self.small_float(uniform, depth - 1)}, 1.5")
            return self.resize(self.let(f"fptoui float {product} to i32"), 32, width)

        left = self.value(width, uniform, depth - 1)
        right = (signed(self.edge(), width) if self.chance(0.3) else
                 self.value(width, uniform or self.chance(0.5), depth - 1))
        if roll < 0.52:
            chosen = self.condition(uniform or self.chance(0.5), 0)
            return self.let(f"select i1 {chosen}, {kind} {left}, {kind} {right}")
        if roll < 0.6:
            amount = self.let(f"and {kind} {right}, {width - 1}")
            return self.let(f"{rng.choice(['shl', 'lshr', 'ashr'])} {kind} {left}, {amount}")
        if roll < 0.63 and width < 64:
            divisor = self.let(f"or {kind} {self.let(f'and {kind} {right}, 255')}, 1")
            operation = rng.choice(["udiv", "urem", "sdiv", "srem"])
            return self.let(f"{operation} {kind} {left}, {divisor}")
        if roll < 0.7:
            name = rng.choice(["smin", "umax", "uadd.sat", "ssub.sat", "ucmp", "scmp"])
            return self.let(f"call {kind} @llvm.{name}({kind} {left}, {kind} {right})")
        if roll < 0.74:
            name = rng.choice(["ctpop", "bswap", "bitreverse"])
            return self.let(f"call {kind} @llvm.{name}({kind} {left})")
        operation = rng.choice(["add", "add", "sub", "mul", "xor", "xor", "or", "and"])
        return self.let(f"{operation} {kind} {left}, {right}")

    def combine(self, index, operation, constant, text=None):
        """Adds, multiplies or shifts, with some of the flags that hold."""
        width = index.width
        exact = {"add": lambda a, b: a + b, "mul": lambda a, b: a * b,
                 "shl": lambda a, b: a << b}[operation]
        constant %= 1 << width
        values = [value for _, value in index.samples]
        flags = ""
        if all(exact(v, constant) < 1 << width for v in values) and self.chance(0.6):
            flags += " nuw"
        results = [exact(signed(v, width), signed(constant, width)) for v in values]
        if all(signed(r, width) == r for r in results) and self.chance(0.6):
            flags += " nsw"
        name = self.let(f"{operation}{flags} i{width} {index.name}, "
                        f"{text or signed(constant, width)}")
        samples = [(start, exact(v, constant) % (1 << width)) for start, v in index.samples]
        return Index(name, width, samples, index.uniform)

    def extend(self, index, width):
        if index.width >= width:
            return index
        if self.chance(0.4):
            how = "sext"
            samples = [(s, signed(v, index.width) % (1 << width)) for s, v in index.samples]
        else:
            positive = all(signed(v, index.width) >= 0 for _, v in index.samples)
            how, samples = "zext nneg" if positive and self.chance(0.4) else "zext", index.samples
        return Index(self.resize(index.name, index.width, width, how), width, samples,
                     index.uniform)

    def small_index(self, uniform, most, widths):
        """An index from 0 to at most `most`, which is a power of two less one."""
        known = [index for index in self.bounded if index.uniform >= uniform and
                 max(value for _, value in index.samples) <= most]
        if known and self.chance(0.5):
            return self.rng.choice(known)
        width = self.rng.choice(widths)
        value = self.value(width, uniform, 1)
        if self.chance(0.7) or not most:
            name = self.let(f"and i{width} {value}, {most}")
        else:
            name = self.let(f"lshr i{width} {value}, {width - most.bit_length()}")
        return Index(name, width, [(0, value) for value in range(most + 1)], uniform)

    def own_index(self, scale, most):
        """An index, in units of `scale` bytes, into the work-item's slice of the output."""
        small = self.small_index(self.chance(0.4), most, [32])
        step = SLICE // scale
        start = self.let(f"mul {self.rng.choice(['', 'nuw nsw '])}i32 %id, {step}")
        operation = self.rng.choice(["add", "add nuw", "add nuw nsw", "or disjoint"])
        # Each step from here is linear until it wraps, so the ends stand for all work-items.
        samples = [(lane * SLICE, lane * step + value) for lane in (0, 1, LANES - 1)
                   for _, value in small.samples]
        return Index(self.let(f"{operation} i32 {start}, {small.name}"), 32, samples, False)

    def displace(self, index, unit):
        """Moves an index about by multiples of `unit`, perhaps across a wrap and back."""
        if self.chance(0.3):
            far = self.edge() // unit * unit
            index = self.combine(index, "add", far, self.opaque(far, index.width))
            if self.chance(0.6):
                return self.combine(index, "add", self.rng.randrange(8) * unit - far)
        if self.chance(0.5):
            index = self.combine(index, "add", self.edge() // unit * unit)
        return index

    def attempt(self, build):
        """Repeats `build`, dropping its instructions, until it gives something."""
        while True:
            mark = len(self.lines)
            result = build()
            if result:
                return result
            del self.lines[mark:]

    def address(self, kind, base, size, low, high, uniform, own=False, least=1):
        """A pointer to `size` bytes between `base` + `low` and `base` + `high`, and an alignment
        of at least `least` for it. With `own`, that is relative to the work-item's slice."""
        return self.attempt(lambda: self.try_address(kind, base, size, low, high, uniform, own,
                                                     least))

    def try_address(self, kind, base, size, low, high, uniform, own, least):
        rng = self.rng
        scale = max(least, rng.choice([1, 2, 4, 4, 4, 8, 16]))
        # Each step: element type, its size, the index, and the offsets that it adds.
        steps = []
        for part in range(rng.choice([1, 1, 1, 2] if own else [0, 1, 1, 1, 2])):
            index = (self.own_index(scale, rng.choice([0, 1, 3])) if own and not part else
                     self.small_index(uniform or part == 1, 1 if part else 15, [16, 32, 32, 64]))
            element = scale
            if scale > 1 and self.chance(0.4):
                index = (self.combine(index, "shl", scale.bit_length() - 1) if self.chance(0.7)
                         else self.combine(index, "mul", scale * (1 if own else 3)))
                element = 1
            index = self.displace(index, max(1, least // element))
            if self.chance(0.8):
                index = self.extend(index, 64)
                if self.chance(0.2):
                    index = self.displace(index, max(1, least // element))
            steps.append((f"[{element} x i8]", f"i{index.width} {index.name}",
                          [(s, signed(v, index.width) * element) for s, v in index.samples]))
        if self.chance(0.7):
            constant = self.edge() // least * least
            steps.insert(rng.choice([0, len(steps), len(steps)]),
                         ("i8", f"i64 {constant}", [(0, constant)]))

        def partial_sums():
            sums = [[(0, 0)]]
            for _, _, offsets in steps:
                sums.append([(s + t, a + b) for s, a in sums[-1] for t, b in offsets])
            return sums

        inside = [offset - start for start, offset in partial_sums()[-1]]
        room = high - low - size - (max(inside) - min(inside))
        if room < 64:
            return None
        if min(inside) < low or max(inside) + size > high:
            # A hidden displacement of the base brings the access back into its buffer.
            unit = max(least, rng.choice([1, 4, 16, 16, 16]))
            bias = low + rng.randrange(room) // unit * unit - min(inside)
            steps.insert(0, ("i8", f"i64 {self.opaque(bias, 64)}", [(0, bias)]))

        sums, pointer, valid = partial_sums(), base, True
        for (element, index, offsets), after in zip(steps, sums[1:]):
            valid &= all(low <= offset - start <= high for start, offset in after)
            flags = ""
            if valid and self.chance(0.7):
                upward = all(offset >= 0 for _, offset in offsets)
                flags = "inbounds nuw " if upward and self.chance(0.5) else "inbounds "
            pointer = self.let(f"getelementptr {flags}{element}, {kind} {pointer}, {index}")
        alignment = min(offset & -offset for _, offset in [(0, 16), *sums[-1]] if offset)
        if self.chance(0.15):
            alignment = max(least, alignment >> rng.randrange(1, 4))
        return pointer, alignment

    def buffer_offset(self, size, uniform, own=False):
        """An offset that is aligned and does not straddle 2^32, with the values it can take."""
        def build():
            unit = min(4, size & -size)
            index = self.own_index(unit, 3) if own else self.small_index(uniform, 15, [32])
            scale = unit if own else unit * self.rng.choice([1, 4, 16])
            index = self.combine(index, "shl", scale.bit_length() - 1)
            if self.chance(0.5):
                index = self.combine(index, "add", unit * self.rng.randrange(24))
            if self.chance(0.4):
                index = self.displace(index, unit)
            # A store either stays in its slice or falls outside the buffer.
            if all(value + size <= 1 << 32 and
                   (not own or 0 <= value - start <= SLICE_FREE - size or value >= 1 << 16)
                   for start, value in index.samples):
                return index
            return None
        return self.attempt(build)
