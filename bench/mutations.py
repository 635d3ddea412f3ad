"""Small changes to the text of a selected machine function."""

import random
import re
from collections.abc import Iterator

Line = tuple[int, str]
# The first line, the line after the last, and what replaces them.
Change = tuple[int, int, list[str]]

KINDS = ["immediate", "register", "width", "operation", "policy", "bank", "drop", "swap",
         "modifier"]
# The worst first.
VERDICTS = ["wrong", "unsupported", "timeout", "assumed", "proved"]

ACCESS = re.compile(r"\b(GLOBAL|FLAT|T?BUFFER|S|S_BUFFER)_(LOAD|STORE|ATOMIC)_\w+")
DEFINITION = re.compile(r"(?<!dead )%(\d+):(\w+)")
USE = re.compile(r"%(\d+)(?![\w:.])")
NUMBER = re.compile(r"(?<= )-?\d+(?=,|$| ::)")
OPCODES = [("_LOAD_DWORD(?!X)", "_LOAD_USHORT"), ("_STORE_DWORD(?!X)", "_STORE_SHORT"),
           ("_LOAD_[US](BYTE|SHORT)(?!_D)", "_LOAD_DWORD"), ("_STORE_SHORT(?!_D)", "_STORE_DWORD"),
           ("_LOAD_SBYTE", "_LOAD_UBYTE"), ("_LOAD_USHORT", "_LOAD_SSHORT")]
OPERATIONS = [("_ADD_(?!CO|LSHL|NC|.64)", "_SUB_"), ("_ASHRREV_I", "_LSHRREV_B"),
              ("_AND_B", "_OR_B"), ("_CMP_LT", "_CMP_GT"), ("_CMP_EQ_U32", "_CMP_GE_U32"),
              ("_MUL_F32", "_ADD_F32"), ("_SMAX", "_UMAX"), ("SCC1", "SCC0"),
              ("_SIN_", "_COS_"), ("_RCP_F", "_RSQ_F"), ("_EXP_F", "_LOG_F"), ("_SQRT_", "_RSQ_"),
              ("_ADD_F", "_MUL_F"), ("_SUB_F", "_ADD_F"), ("_FLOOR_", "_CEIL_"), ("_MIN_", "_MAX_"),
              ("_MAX_", "_MIN_"), ("_CVT_F32_I32", "_CVT_F32_U32"), ("_CVT_I32_F", "_CVT_U32_F"),
              ("_OR_B", "_XOR_B"), ("_XOR_B", "_AND_B"), ("_LSHL(?=REV|_B)", "_LSHR"),
              ("_LSHR_B", "_ASHR_I"), ("_MUL_LO_U", "_MUL_HI_U"), ("_MUL_HI_U", "_MUL_HI_I"),
              ("S_MUL_I32", "S_MUL_HI_U32"), ("_BFE_U", "_BFE_I"), ("_MAD_U64_U", "_MAD_I64_I"),
              ("_MAD_I64_I", "_MAD_U64_U"), ("_ADD_U64", "_SUB_U64"), ("_ADD3_U32", "_OR3_B32"),
              ("_LSHL_ADD_U32", "_LSHL_OR_B32"), ("_CMP_G[ET]", "_CMP_LT"), ("_ADDC_", "_SUBB_"),
              ("_CMP_NE_", "_CMP_EQ_"), ("_FFBH_U32", "_FFBL_B32"), ("_FMA_F32", "_MED3_F32")]


def uses(line: str) -> list[re.Match[str]]:
    start = line.find(" = ") + 1
    return [m for m in USE.finditer(line.split(" :: ")[0]) if m.start() >= start]


def replaced(line: str, match: re.Match[str], text: str) -> str:
    return line[:match.start()] + text + line[match.end():]


class Function:
    """Each of KINDS is a method that yields changes."""

    def __init__(self, text: str, rng: random.Random):
        self.lines = text.split("\n")
        self.classes = dict(DEFINITION.findall(text))
        self.rng = rng
        body = self.lines.index("body:             |")
        self.code = [(i, line) for i, line in enumerate(self.lines)
                     if i > body and re.match(r"    [%$A-Z]", line)]
        self.accesses = [(i, line) for i, line in self.code if ACCESS.search(line)]

    def earlier(self, index: int) -> Iterator[Line]:
        """The instructions before this one in its block, the nearest first."""
        while self.lines[index - 1].startswith("    "):
            index -= 1
            yield index, self.lines[index]

    def operands(self, line: str) -> list[re.Match[str]]:
        """The offset of an access, if it has one, and its cache policy."""
        numbers = list(NUMBER.finditer(line.split(" :: ")[0]))
        if re.search(r"\bBUFFER_(LOAD|STORE)", line):
            numbers.pop()
        return numbers[-2:]

    def immediate(self) -> Iterator[Change]:
        for i, line in self.code:
            if ACCESS.search(line):
                for offset in self.operands(line)[:-1]:
                    yield i, i + 1, [replaced(line, offset, str(int(offset[0]) ^ 4))]
            elif re.search(r"\bDS_", line):
                for offset in list(NUMBER.finditer(line.split(" :: ")[0]))[:1]:
                    yield i, i + 1, [replaced(line, offset, str(int(offset[0]) ^ 4))]
            elif not re.search("REG_SEQUENCE|SI_|FENCE|_F32|S_ENDPGM", line):
                for number in NUMBER.finditer(line):
                    value = int(number[0])
                    if "_MOV_B32" in line and value >> 23 > 0:
                        yield i, i + 1, [replaced(line, number, str(value ^ 1 << 22))]
                    elif "_MOV_" in line or 0 < value < 64:
                        yield i, i + 1, [replaced(line, number, str(value ^ 1))]

    def modifier(self) -> Iterator[Change]:
        """A float's source is negated, or no longer is."""
        for i, line in self.code:
            if re.search(r"V_\w+_F(16|32|64)(_gfx9)?_e64", line):
                for bits in re.finditer(r"(?<= )[0-3](?=, %)", line):
                    yield i, i + 1, [replaced(line, bits, str(int(bits[0]) ^ 1))]

    def register(self) -> Iterator[Change]:
        for i, line in self.code:
            for use in uses(line) if "PHI" not in line else []:
                others = [number for _, before in self.earlier(i)
                          for number, kind in DEFINITION.findall(before.split(" = ")[0])
                          if kind == self.classes.get(use[1]) and number != use[1]]
                if others:
                    yield i, i + 1, [replaced(line, use, "%" + self.rng.choice(others[:6]))]

    def opcode(self, table: list[tuple[str, str]], lines: list[Line]) -> Iterator[Change]:
        for i, line in lines:
            for old, new in table:
                if re.search(old, line) and not re.search(r"\bS_(BUFFER_)?LOAD", line):
                    yield i, i + 1, [re.sub(old, new, line, count=1)]

    def width(self) -> Iterator[Change]:
        yield from self.opcode(OPCODES, self.accesses)
        for i, line in self.accesses:
            if re.search("STORE_DWORDX[234]", line):
                data = uses(line)[0 if "BUFFER" in line else 1]
                line = replaced(line, data, data[0] + ".sub0")
                yield i, i + 1, [re.sub("DWORDX.", "DWORD", line)]

    def operation(self) -> Iterator[Change]:
        return self.opcode(OPERATIONS, self.code)

    def policy(self) -> Iterator[Change]:
        for i, line in self.accesses:
            bits = self.operands(line)[-1]
            flipped = int(bits[0]) ^ (1 if re.search(r"\bS_", line) else 2)
            yield i, i + 1, [replaced(line, bits, str(flipped))]

    def bank(self) -> Iterator[Change]:
        """A value goes through an SGPR, so every lane gets the first one's."""
        scalar, vector = (f"%{max(map(int, self.classes)) + 1000 + n}" for n in (0, 1))
        for i, line in self.code:
            for use in uses(line) if not re.search("PHI|tied|_FMAC_|ATOMIC", line) else []:
                if self.classes.get(use[1]) == "vgpr_32":
                    yield i, i + 1, [
                        f"    {scalar}:sreg_32_xm0 = V_READFIRSTLANE_B32 {use[0]}, implicit $exec",
                        f"    {vector}:vgpr_32 = COPY {scalar}", replaced(line, use, vector)]

    def drop(self) -> Iterator[Change]:
        for i, line in self.accesses:
            result, equals, _ = line.partition(" = ")
            yield i, i + 1, [result + " = IMPLICIT_DEF"] if equals else []

    def swap(self) -> Iterator[Change]:
        """An access moves down, past a later one."""
        for i, line in self.accesses:
            for start, before in self.earlier(i):
                between = self.lines[start + 1:i + 1]
                results = [number for number, _ in DEFINITION.findall(before.split(" :: ")[0])]
                if ACCESS.search(before) and not any(
                        re.search(rf"%{number}\b", text) for number in results for text in between):
                    yield start, i + 1, between + [before]

    def mutated(self, start: int, end: int, new: list[str]) -> str:
        return "\n".join(self.lines[:start] + new + self.lines[end:])


def readable(text: str) -> str:
    """Without the implicit $vcc_lo, which llc prints and cannot read back."""
    return re.sub(r"(implicit[\w -]* \$vcc)_lo|killed ", r"\1", text)
