"""Reads piglit's OpenCL program tests: a [config] section, then [test] sections."""

import math
import re
import struct
from dataclasses import dataclass, field

# The struct module's code for each OpenCL type.
CODES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
         "long": "q", "ulong": "Q", "half": "e", "float": "f", "double": "d"}
ARGUMENT = re.compile(
    r"(?P<index>\d+)\s+(?:buffer\s+(?P<element>\w+)\[(?P<count>\d+)\]|(?P<scalar>\w+))\s+"
    r"(?:repeat\s+)?(?P<values>.*?)(?:\s+tolerance\s+(?P<tolerance>\S+)(?P<ulp>\s+ulp)?)?")


def parse_integer(text: str) -> int:
    """As C reads it: a leading zero means octal."""
    return int(text, 8) if re.fullmatch(r"[-+]?0\d+", text) else int(text, 0)


@dataclass
class Argument:
    code: str
    # Scalars in the buffer, or None for an argument passed by value.
    count: int | None
    # Bit patterns, repeated to fill a buffer. None stands for NULL.
    pattern: list[int] | None = None
    tolerance: float = 0
    in_ulps: bool = False
    # A vector of three takes the room of four, and the fourth element may be anything.
    padded: bool = False

    @property
    def size(self) -> int:
        return struct.calcsize(self.code)

    def encode(self, text: str) -> int:
        if self.code not in "efd":
            return parse_integer(text) % (1 << 8 * self.size)
        value = float.fromhex(text) if "x" in text.lower() else float(text)
        try:
            packed = struct.pack(self.code, value)
        except OverflowError:
            packed = struct.pack(self.code, math.copysign(math.inf, value))
        return int.from_bytes(packed, "little")

    def decode(self, bits: int) -> float:
        value: float = struct.unpack(self.code, bits.to_bytes(self.size, "little"))[0]
        return value

    def accepts(self, expected: int, actual: int) -> bool:
        want, got = self.decode(expected), self.decode(actual)
        if math.isnan(want) or math.isnan(got):
            return math.isnan(want) and math.isnan(got)
        distance = abs(expected - actual) if self.in_ulps else abs(want - got)
        return want == got or distance <= self.tolerance

    def mismatch(self, actual: list[int]) -> str | None:
        """The first element of a buffer that is not what this output expects."""
        assert self.pattern is not None and len(actual) == self.count
        for at, bits in enumerate(actual):
            expected = self.pattern[at % len(self.pattern)]
            if not (self.padded and at % 4 == 3) and not self.accepts(expected, bits):
                return f"element {at} is {self.decode(bits)}, not {self.decode(expected)}"
        return None


def parse_argument(text: str) -> tuple[int, Argument]:
    match = ARGUMENT.fullmatch(text)
    kind = match and re.fullmatch(r"([a-z]+)(2|3|4|8|16)?", match["element"] or match["scalar"])
    if not match or not kind or kind[1] not in CODES:
        raise ValueError(f"cannot read the argument '{text[:60]}'")
    padded = kind[2] == "3"
    count = int(match["count"]) * (int(kind[2] or 1) + padded) if match["count"] else None
    argument = Argument(CODES[kind[1]], count, None, float(match["tolerance"] or 0),
                        bool(match["ulp"]), padded)
    if match["values"] != "NULL":
        values = [argument.encode(value) for value in match["values"].split()]
        if padded:
            values *= 3 if len(values) % 3 else 1
            values = [value for at in range(0, len(values), 3) for value in [*values[at:at + 3], 0]]
        argument.pattern = values
    return int(match["index"]), argument


@dataclass
class Section:
    settings: dict[str, str]
    inputs: dict[int, Argument] = field(default_factory=dict)
    outputs: dict[int, Argument] = field(default_factory=dict)

    def sizes(self, key: str) -> list[str]:
        """A setting such as global_size, cut to the test's dimensions."""
        return self.settings.get(key, "").split()[:int(self.settings["dimensions"])]


def parse_sections(source: str) -> list[Section]:
    """The tests of a .program_test file, or of the /*! !*/ comment of a .cl file."""
    comment = re.search(r"/\*!(.*?)!\*/", source, re.DOTALL)
    text = re.sub(r"#.*", "", comment[1] if comment else source)
    config = Section({"dimensions": "1", "global_size": "1 1 1"})
    sections: list[Section] = []
    for line in re.sub(r"\\[ \t]*\n", " ", text).splitlines():
        key, colon, value = (part.strip() for part in line.partition(":"))
        current = sections[-1] if sections else config
        if key == "[test]":
            sections.append(Section({**config.settings, "name": f"test {len(sections) + 1}"}))
        elif key in ("arg_in", "arg_out"):
            index, argument = parse_argument(value)
            (current.inputs if key == "arg_in" else current.outputs)[index] = argument
        elif colon:
            current.settings[key] = value
    return sections
