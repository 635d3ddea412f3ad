"""A second opinion on waits, which shares no code, table or method with `wavesel audit`.

It reads a compiler's assembly as text, and follows each memory instruction forward on its own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

REGISTER = re.compile(r"\b([vsa])(?:(\d+)\b|\[(\d+):(\d+)\])(\.[lh])?|\b(vcc|exec)(_lo|_hi)?\b")
VECTOR_MEMORY = re.compile(r"(t?buffer|global|scratch|flat|image)_(?!wb|inv|gl\d)")
SAMPLES = re.compile(r"image_(sample|gather|get_lod|msaa)")
Halves = frozenset[tuple[str, int]]


def halves(text: str) -> Halves:
    found: set[tuple[str, int]] = set()
    for file, only, low, high, half, special, part in REGISTER.findall(text):
        if special:
            found |= {(special, n) for n in {"_lo": [0], "_hi": [1], "": [0, 1]}[part]}
        else:
            first, last = int(only or low), int(only or high)
            found |= {(file, n) for n in range(2 * first + (half == ".h"),
                                               2 * last + 2 - (half == ".l"))}
    return frozenset(found)


@dataclass(frozen=True)
class Tracked:
    """An instruction in one counter. Only those of the same `order` finish after it."""

    counter: str
    order: str | None
    held: Halves
    only_reads: bool = False


class Instruction:
    def __init__(self, line: int, text: str, generation: int):
        self.line, self.generation = line, generation
        self.name, _, self.operands = text.partition(" ")
        name, (first, _, rest) = self.name, self.operands.partition(",")
        self.has_result = not (
            re.search(r"_store|^ds_write|^exp|^s_(cmp|bitcmp|setpc|setreg|cbranch)", name)
            or re.match(r"v_cmpx|ds_(?!read|load|swizzle|b?permute|.*_rtn|append|consume|param)",
                        name)
            or ("_atomic" in name and not re.search(r"\b(glc|sc0)\b|_RETURN", rest))
            or re.search(r"_lds|\blds\b", text))
        self.writes = halves(first) if self.has_result else frozenset()
        self.reads = halves(rest if self.has_result else self.operands)
        if "_atomic" in name and name.startswith(("buffer", "image")):
            self.reads |= self.writes
        if re.match(r"v_(dual|(add|sub|subrev)[bc]?_(co|[iu]32)|div_scale|mad_(co_)?.64)", name):
            second = self.operands.partition("::")[2].split(",")[0] or rest.split(",")[0]
            self.writes |= {h for h in halves(second) if h[0] != "v" or "::" in text}
        if "saveexec" in name or name.startswith("v_cmpx"):
            self.writes |= halves("exec")
        if "d16" in name and "format" not in name and self.has_result:
            self.writes = frozenset(h for h in self.writes if h[1] % 2 == ("_hi" in name))
        self.waits = self.counts()
        self.tracked = list(self.counters())

    def counts(self) -> dict[str, int]:
        if self.name == "s_waitcnt":
            return {name: int(n) for name, n in re.findall(r"(\w+)cnt\((\d+)\)", self.operands)}
        if self.name == "s_wait_loadcnt_dscnt":
            return {"load": int(self.operands, 0) >> 8, "ds": int(self.operands, 0) & 63}
        if self.name == "s_wait_storecnt_dscnt":
            return {"ds": int(self.operands, 0) & 63}
        if match := re.fullmatch(r"s_wait_([a-z]+)cnt|s_waitcnt_([a-z]+)cnt", self.name):
            return {match[1] or match[2]: int(self.operands.split(",")[-1], 0)}
        return {"exp": int(n) for n in re.findall(r"wait_exp:(\d+)", self.operands)}

    def counters(self) -> Iterator[Tracked]:
        name, split = self.name, self.generation >= 12
        any_space = name.startswith("flat_") and self.generation >= 9
        unordered = any_space and self.generation == 9
        if re.match(r"s_(buffer_)?load|s_mem(real)?time|s_sendmsg_rtn", name):
            yield Tracked("km" if split else "lgkm", None, self.writes)
        if re.match(r"l?ds_(param|direct)_load", name):
            yield Tracked("exp", "parameter", self.writes)
        elif name.startswith("ds_") or any_space:
            yield Tracked("ds" if split else "lgkm", None if unordered else "lds", self.writes)
        if VECTOR_MEMORY.match(name):
            if self.generation < 10 or self.has_result or "_load" in name:
                counter = "vm" if not split else "sample" if SAMPLES.match(name) else "load"
                yield Tracked(counter, None if unordered else "memory", self.writes)
            if self.generation == 6 and re.search("_store|_atomic", name):
                yield Tracked("exp", "store", halves(self.operands.split(",")[0]), True)
        if name in ("exp", "export"):
            kind = re.sub(r"\d|z|null", "", self.operands.split()[0]) or "mrt"
            yield Tracked("exp", kind, self.reads | halves("exec"), True)

    def may_overwrite(self, earlier: "Instruction") -> bool:
        """Whether its result is sure to arrive after the other's."""
        if self.name.startswith(("ds_", "lds_")):
            return self.tracked[0].order == earlier.tracked[0].order
        return (self.generation < 12 and not self.name.startswith("flat")
                and all(VECTOR_MEMORY.match(i.name) for i in (self, earlier))
                and not (earlier.name.startswith("flat") and self.generation >= 9)
                and bool(SAMPLES.match(self.name)) == bool(SAMPLES.match(earlier.name)))


class Program:
    def __init__(self, lines: list[str], chip: str):
        self.generation = int(chip[3:-2])
        self.code: list[Instruction] = []
        self.labels: dict[str, int] = {}
        self.ends: set[int] = set()
        self.entries: list[int] = []
        for number, line in enumerate(lines, 1):
            text = line.partition(";")[0].strip()
            if line.startswith("\t.amdgpu_metadata") or "pal_metadata" in line:
                break
            if text.endswith(":"):
                self.labels[text[:-1]] = len(self.code)
                if text.startswith(".Lfunc_end"):
                    self.ends.add(len(self.code))
            elif "@function" in text:
                self.entries.append(len(self.code))
            elif re.match(r"[a-z]", text) and line[0] == "\t":
                self.code.append(Instruction(number, text, self.generation))

    def limit(self, counter: str) -> int:
        return {"vm": 15 if self.generation < 9 else 63, "exp": 7, "km": 31, "bvh": 7,
                "lgkm": 15 if self.generation < 10 else 63}.get(counter, 63)

    def successors(self, at: int) -> list[int]:
        now = self.code[at]
        if re.match(r"s_endpgm|s_swappc|s_trap", now.name):
            return []
        if now.name.startswith("s_setpc"):
            far = re.search(r"\((\.LBB\w+)-", self.code[at - 1].operands)
            return [self.labels[far[1]]] if far else []
        after = [] if now.name == "s_branch" or at + 1 in self.ends else [at + 1]
        if "branch" in now.name and self.labels[now.operands] not in self.ends:
            after.append(self.labels[now.operands])
        return after

    def misuses(self, first: Instruction | None, own: Tracked, starts: list[int]) -> set[int]:
        """The lines that first touch its registers too early, on any path."""
        found, seen, work = set(), set(), [(start, 0) for start in starts]
        while work:
            at, later = state = work.pop()
            if state in seen or later >= self.limit(own.counter):
                continue
            seen.add(state)
            now = self.code[at]
            if now.waits.get(own.counter, later + 1) <= later:
                continue
            if (now.name.startswith("s_setpc") and "s[30:31]" in now.operands and first
                    or not own.only_reads and now.reads & own.held
                    or now.writes & own.held and (own.only_reads or not first
                                                  or not now.may_overwrite(first))):
                found.add(now.line)
                continue
            later += any(own.order and (t.counter, t.order) == (own.counter, own.order)
                         for t in now.tracked)
            work += [(after, later) for after in self.successors(at)]
        return found

    def faults(self) -> set[int]:
        found: set[int] = set()
        for at, first in enumerate(self.code):
            for own in first.tracked:
                if own.held:
                    found |= self.misuses(first, own, self.successors(at))
        # A caller waits for nothing.
        vectors, scalars = halves("v[0:255]"), halves("s[0:105]")
        for entry, end in zip(self.entries, sorted(self.ends)):
            if any(i.name.startswith("s_setpc") and not self.successors(entry + n)
                   for n, i in enumerate(self.code[entry:end])):
                held = ({"vm": vectors, "lgkm": vectors | scalars} if self.generation < 12 else
                        {"km": scalars, **dict.fromkeys(["load", "sample", "bvh", "ds"], vectors)})
                for own in [Tracked("exp", None, vectors, True),
                            *(Tracked(counter, None, h) for counter, h in held.items())]:
                    found |= self.misuses(None, own, [entry])
        return found
