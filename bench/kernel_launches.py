"""Made-up launches of a kernel, from the types with which its IR reads and writes each buffer."""

import itertools
import math
import random
import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kernel_references import decode, encode, size_of

BUFFER_WORDS = 1 << 14
FLOATS = {"half": "fp16", "bfloat": "bf16", "float": "f32", "double": "f64"}
# The error that a result may have, over the size of it and of a typical one.
TOLERANCES = {"fp16": 2 ** -8, "bf16": 2 ** -5, "f32": 2 ** -13, "f64": 2 ** -40}
# The dwords of a buffer that is not of floats.
INTEGERS: dict[str, Callable[[int, random.Random], int]] = {
    "zeros": lambda at, rng: 0,
    "slow": lambda at, rng: at // 4,
    "ramp": lambda at, rng: at,
    "steep": lambda at, rng: 4 * at,
    "late": lambda at, rng: 5 * at + 3,
    "wide": lambda at, rng: 0 if at % 2 else at // 2,
    "small": lambda at, rng: rng.randrange(4),
    "any": lambda at, rng: rng.getrandbits(32),
}
NAME = r'%(?:"[^"]*"|[\w.]+)'


@dataclass
class Field:
    """A scalar in the arguments. A pointer's type is "ptr"."""
    offset: int
    size: int
    kind: str


def split_list(text: str) -> list[str]:
    """At the commas that no bracket holds."""
    parts, depth = [""], 0
    for token in re.findall(r'"[^"]*"|.', text):
        depth += (token in "([{<") - (token in ")]}>")
        if token == "," and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


def layout(kind: str, module: str) -> tuple[list[Field], int, int]:
    """The scalars of a type, its size and its alignment."""
    if named := re.search(rf"^{re.escape(kind)} = type (.*)", module, re.M):
        kind = named[1]
    if array := re.fullmatch(r"[\[<](\d+) x (.*)[\]>]", kind):
        members = [array[2]] * int(array[1])
    elif structure := re.fullmatch(r"<?{(.*)}>?", kind):
        members = split_list(structure[1])
    else:
        kind = FLOATS.get(kind, kind.split()[0])
        size = 8 if kind == "ptr" else max(size_of(kind), 1)
        return [Field(0, size, kind)], size, size
    fields, end, widest = [], 0, 1
    for member in members:
        own, size, alignment = layout(member, module)
        alignment = 1 if kind.startswith("<{") else alignment
        end += -end % alignment
        fields += [Field(end + field.offset, field.size, field.kind) for field in own]
        end, widest = end + size, max(widest, alignment)
    return fields, end + -end % widest, widest


class Uses:
    """The float format, if any, of what is loaded and stored through each argument."""

    def __init__(self, module: str) -> None:
        self.definitions = dict(re.findall(rf"^  ({NAME}) = (.*)", module, re.M))
        self.formats: dict[str, set[str]] = defaultdict(set)
        self.have_integers: set[str] = set()
        casts = {source: kind for source, kind in re.findall(
            rf"bitcast .* ({NAME}) to (?:<\d+ x )?(\w+)", module) if kind in FLOATS}
        for line in re.findall(r"^  .*\b(?:load|store|atomicrmw|buffer\.atomic)\b.*", module, re.M):
            pointer = re.search(rf"ptr(?: addrspace\([18]\))? (?:nonnull )?({NAME})", line)
            if not pointer:
                continue
            data = re.findall(NAME, line.replace(pointer[0], ""))[:1]
            types = [line, *(casts.get(name, "") for name in data)]
            types += [own for name in data
                      if (own := self.definitions.get(name, "")).startswith("bitcast")]
            found = re.findall(rf"\b({'|'.join(FLOATS)})\b", " ".join(types))
            for root in self.roots(pointer[1]):
                self.formats[root].update(FLOATS[kind] for kind in found)
                if not found:
                    self.have_integers.add(root)

    def roots(self, name: str) -> set[str]:
        """A pointer in a structure counts as that structure."""
        seen, work = {name}, [name]
        while work:
            text = self.definitions.get(work.pop(), "")
            sources = re.findall(rf"(?:ptr(?: addrspace\(\d\))?>? (?:\w+ )?|\[ )({NAME})", text)
            work += set(sources) - seen
            seen.update(sources)
        return seen - self.definitions.keys()


@dataclass
class MadeUp:
    """The words of `wavesel run`, and each buffer's format and bytes in the order of its report."""
    words: list[str]
    buffers: list[tuple[str | None, bytes]]
    tolerances: dict[str, float]

    def mismatch(self, wanted: list[bytes], actual: list[bytes]) -> str | None:
        """A compiler may fuse products with sums, and approximate functions."""
        for number, ((kind, before), right, got) in enumerate(zip(self.buffers, wanted, actual)):
            if right == got:
                continue
            size = size_of(kind or "u32")
            old, ours, theirs = ([int.from_bytes(data[at:at + size], "little")
                                  for at in range(0, len(data), size)]
                                 for data in (before, got, right))
            changed = [decode(kind, new) for was, new in zip(old, theirs) if kind and was != new]
            typical = statistics.median([abs(own) for own in changed if math.isfinite(own)] or [0])
            for at, (a, b) in enumerate(zip(ours, theirs)):
                x, y = decode(kind or "u32", a), decode(kind or "u32", b)
                if a != b and not (kind and (
                        is_nan(kind, a) and is_nan(kind, b) or
                        abs(x - y) <= self.tolerances[kind] * (abs(y) + typical))):
                    return f"element {at} of buffer {number} is {x}, not {y}"
        return None


def is_nan(kind: str, bits: int) -> bool:
    infinity = {"fp16": 0x7c00, "bf16": 0x7f80, "f32": 0xff << 23, "f64": 0x7ff << 52}[kind]
    return bits % (1 << 8 * size_of(kind) - 1) > infinity


class Maker:
    def __init__(self, source: Path, folder: Path, largest_group: int) -> None:
        self.module, self.folder, self.largest_group = source.read_text(), folder, largest_group
        self.is_triton = source.parent.parent.name == "triton"
        self.uses = Uses(self.module)
        # Triton moves its narrow floats as integers.
        self.own_format = next((kind for kind in TOLERANCES if f"-{kind}" in source.stem), None)
        self.rng, self.numbers = random.Random(0), itertools.cycle(range(3))

    def contents(self, pattern: str) -> Path:
        """Buffers differ, so that a copy is a change."""
        number = next(self.numbers)
        path = self.folder / f"{pattern}{number}.bin"
        if not path.exists():
            rng = random.Random(path.name)
            if pattern in TOLERANCES:
                data = [encode(pattern, eighths / 8).to_bytes(size_of(pattern), "little")
                        for eighths in range(1, 13)]
                path.write_bytes(b"".join(rng.choices(data, k=4 * BUFFER_WORDS // len(data[0]))))
            else:
                path.write_bytes(b"".join(
                    INTEGERS[pattern](at, rng).to_bytes(4, "little") for at in range(BUFFER_WORDS)))
        return path

    def buffer(self, argument: str, attempt: int) -> tuple[str | None, Path]:
        kind = min(self.uses.formats[argument], key=size_of, default=None)
        # A buffer of structures holds indices beside its floats.
        is_sure = attempt < (6 if kind else 1) or argument not in self.uses.have_integers
        kind = kind or self.own_format
        if kind and (is_sure or self.rng.random() < 0.6):
            return kind, self.contents(kind)
        return kind, self.contents(self.rng.choice(list(INTEGERS)))

    def number(self, kind: str, sizes: list[int]) -> int:
        if kind in TOLERANCES:
            return encode(kind, 0.5)
        return self.rng.randrange(2) if kind in ("i1", "i8") else self.rng.choice(sizes)

    def launch(self, attempt: int) -> MadeUp:
        """Later attempts are smaller. Triton is promised that integers are multiples of 16."""
        stage = attempt // 12
        if self.is_triton:
            sizes = [[16, 32, 64], [64], [16, 64, 256, 1024]][stage % 3] if attempt else [64]
            # The last attempts let strides, and so whole dimensions, be zero.
            sizes = [0, 16] if stage > 8 else sizes
            group = 32 if 6 <= stage <= 8 else self.largest_group
        else:
            sizes = [[1, 8, 64, 200], [0, 1, 2, 4, 8, 64], [0, 1, 2, 3]][stage % 3]
            group = min(self.largest_group, [256, 64, 1][stage // 3 % 3])
        signature = re.findall(r"^define .*amdgpu_kernel [^(]*\((.*)\)", self.module, re.M)[0]
        words = [f"--grid={group}", f"--group={group}", "--lds=16384"]
        own: list[tuple[str | None, Path]] = []
        named: list[tuple[str | None, Path]] = []
        for parameter in split_list(signature):
            name = parameter.split()[-1]
            inner = re.search(rf"byref\(({NAME}|[^)]*)\)", parameter)
            if not inner and parameter.startswith("ptr"):
                own.append(self.buffer(name, attempt))
                words.append(f"u64[]:@{own[-1][1]}")
                continue
            fields, size, _ = layout(inner[1] if inner else parameter.split()[0], self.module)
            data, references = bytearray(size), {}
            for field in fields:
                if field.kind == "ptr":
                    references[field.offset] = f"&b{len(named)}"
                    named.append(self.buffer(name, attempt))
                    words.append(f"--buffer=b{len(named) - 1}=u64[]:@{named[-1][1]}")
                else:
                    data[field.offset:field.offset + field.size] = self.number(
                        field.kind, sizes).to_bytes(field.size, "little")
            unit = 4 if references else 1
            words.append(f"u{8 * unit}:" + ",".join(
                references.get(at) or str(int.from_bytes(data[at:at + unit], "little"))
                for at in range(0, size, unit) if at - 4 not in references))
        # A double that was computed as a float is no more exact than that.
        return MadeUp(words, [(kind, path.read_bytes()) for kind, path in own + named],
                      TOLERANCES | ({"f64": TOLERANCES["f32"]} if "fpext" in self.module else {}))

    def launches(self) -> Iterator[MadeUp]:
        return map(self.launch, range(132))
