"""Expressions that programs write for one instruction, each now and then a little off."""

from functools import reduce

from fuzz_values import BOOL, INT, Expressions, Type, Value

LONG = Type("i64")


class Idioms(Expressions):
    def slips(self) -> bool:
        return self.draw.random() < 0.02

    def resize(self, value: Value, own: Type, extension: str = "zext") -> Value:
        if value.type == own:
            return value
        opcode = extension if value.type.width < own.width else "trunc"
        return self.emit(own, f"{opcode} {value} to {own}")

    def join(self, opcode: str, terms: list[Value]) -> Value:
        """In any order and grouping. Other expressions may share a part."""
        while len(terms) > 1:
            self.draw.shuffle(terms)
            terms.append(self.binary(opcode, terms.pop(), terms.pop()))
            self.known += (terms[-1],) * self.slips()
        return terms[0]

    def field(self, dword: Value, low: int, width: int, is_signed: bool) -> Value:
        way = self.pick("shifts trunc element")
        extension = "sext" if is_signed else "zext"
        if way == "element" and width in (8, 16) and low % width == 0:
            parts = Type(f"i{width}", 32 // width)
            vector = self.emit(parts, f"bitcast {dword} to {parts}")
            return self.resize(self.emit(
                Type(parts.name), f"extractelement {vector}, i32 {low // width}"), INT, extension)
        if way == "shifts" and is_signed:
            return self.with_number("ashr", self.with_number("shl", dword, 32 - low - width),
                                    32 - width)
        shifted = self.with_number(self.pick("lshr ashr"), dword, low)
        if way == "shifts":
            return self.with_number("and", shifted, 2**width - 1)
        return self.resize(self.resize(shifted, Type(f"i{width}")), INT, extension)

    def fields(self, depth: int, size: int, signed_share: float = 0.5) -> list[Value]:
        dword = self.any(INT, depth)
        if self.draw.random() < 0.2:
            dword = self.with_number("and", self.with_number("lshr", dword, self.pick("0 2 4")),
                                     self.pick("252645135 50529027 2139062143 16711935"))
        width = self.draw.choice([size] * 6 + [4, size - 1])
        low, is_signed = self.draw.choice([0, size - width]), self.draw.random() < signed_share
        return [self.field(dword, low + (0 if self.slips() else start), width,
                           is_signed != self.slips()) for start in range(0, 32, size)]

    def dot_product(self, own: Type, depth: int) -> Value | None:
        if own != INT:
            return None
        terms = [self.second(INT, depth) for _ in range(self.draw.randint(0, 2))]
        for _ in range(self.draw.randint(1, 2)):
            size = self.draw.choice([8, 8, 16])
            left = self.fields(depth - 1, size)
            right = left if self.draw.random() < 0.1 else self.fields(depth - 1, size)
            for pair in zip(left, right):
                terms += [self.join("mul", list(pair))] * (1 + self.slips())
        return self.join("add", terms)

    def with_carry(self, opcode: str, left: Value, right: Value) -> tuple[Value, Value]:
        if self.pick("compare call") == "compare":
            result = self.binary(opcode, left, right)
            return result, self.binary("icmp ult", *((result, left) if opcode == "add" else
                                                     (left, right)))
        both = self.call(Type(f"{{{left.type}, i1}}"),
                         f"{'s' if self.slips() else 'u'}{opcode}.with.overflow", left, right)
        return (self.emit(left.type, f"extractvalue {both}, 0"),
                self.emit(BOOL, f"extractvalue {both}, 1"))

    def limbs(self, own: Type, depth: int) -> Value | None:
        """Mixes the limbs and the last carry of a long sum or difference."""
        if own not in (INT, LONG):
            return None
        opcode, is_wide = self.pick("add sub"), own == INT and self.draw.random() < 0.4
        wide = LONG if is_wide else own
        carry = self.draw.choice([Value(wide, "0"), self.resize(self.any(BOOL, 0), wide)])
        results = []
        for _ in range(self.draw.randint(1, 4)):
            terms = [self.resize(self.second(own, depth), wide, "sext" if self.slips() else "zext")
                     for _ in range(2)]
            terms.insert(self.draw.choice([2, 2, 1, 0]), carry)
            if is_wide:
                total = reduce(lambda left, right: self.binary(opcode, left, right), terms)
                carry = self.with_number("lshr", total, 32 if opcode == "add" else 63)
            else:
                part, first = self.with_carry(opcode, terms[0], terms[1])
                total, second = self.with_carry(opcode, part, terms[2])
                self.known += (part, first) * self.slips()
                carry = self.resize(self.join("and" if self.slips() else self.pick("or xor add"),
                                              [first, second]), own)
            results.append(self.resize(total, own))
        return self.join("xor", [*results, self.resize(carry, own)])

    def rotation(self, own: Type, depth: int) -> Value | None:
        if own not in (INT, LONG):
            return None
        high, amount = self.any(own, depth), self.draw.randrange(2, own.width)
        low = high if self.draw.random() < 0.7 else self.any(own, depth)
        return self.join(self.pick("or xor add"), [
            self.with_number("shl", high, amount - self.slips()),
            self.with_number("ashr" if self.slips() else "lshr", low, own.width - amount)])

    def packed_bytes(self, own: Type, depth: int) -> Value | None:
        if own != INT:
            return None
        return self.join(self.pick("or add"), [
            self.with_number("shl", self.field(self.any(INT, depth - 1), self.draw.randrange(4) * 8,
                                               8, self.slips()), low) for low in range(0, 32, 8)])

    def differences(self, own: Type, depth: int) -> Value | None:
        if own != INT:
            return None
        size = self.draw.choice([8, 8, 16])
        left, right = (self.fields(depth - 1, size, signed_share=0.1) for _ in range(2))
        if self.draw.random() < 0.3:
            return self.join("add", left + left[:self.draw.choice([0, 0, 1, 4])])
        return self.join("add", [self.second(INT, depth)] + [
            self.call(INT, "abs", self.binary("sub", *self.draw.sample(pair, 2)), "i1 false")
            for pair in zip(left, right)])
