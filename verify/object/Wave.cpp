//===- Wave.cpp - The registers of a symbolic wave ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Wave.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

Wave::Wave(const Program &Code, const Rules &By, Lanes &Values, Wave *Leader)
    : Code(Code), By(By), Values(Values), Leader(Leader),
      Cells(cell::FirstVirtual + Code.VirtualIsVector.size()) {
  setMask(cell::Exec, Bdd::True, Values.Initial);
  if (!Leader && By.Stack.IsUsed)
    startFrame();
}

Term Wave::initial(Cell C) const {
  if (C == cell::Mode)
    return Term::constant(32, Code.Mode);
  if (C >= cell::FirstVirtual)
    return Leader ? Values.unknown(32) : Values.undefined(32);
  return Term::variable("cell " + Twine(C), C == cell::Scc ? 1 : 32);
}

Cases &Wave::operator[](Cell C) {
  if (Cells[C].empty())
    Cells[C].emplace_back(Bdd::True, initial(C));
  return Cells[C];
}

Term Wave::read(Cell C, Mask Care, unsigned Width) {
  return Values.read((*this)[C], Care, C == cell::Scc ? 1 : Width);
}

Mask Wave::readMask(Cell C, Mask Care) {
  return Values.constrain(Values.join(Values.maskOf(read(C, Care), 0),
                                      By.HW.WaveSize == 64
                                          ? Values.maskOf(read(C + 1, Care), 1)
                                          : Bdd::False),
                          Care);
}

void Wave::setMask(Cell C, Mask Where, Mask Value) {
  for (unsigned Half : seq(By.HW.WaveSize / 32))
    Values.write((*this)[C + Half], Where, Values.wordOf(Value, Half));
}

void Wave::refuse(const Twine &Why) {
  if (!Problem)
    Problem = {Origin, Why.str()};
}

Term Wave::value(const Place &A, unsigned Width, Mask Care) {
  if (A.Is == Place::Null || A.Is == Place::Constant)
    return Term::constant(Width, A.Value);
  if (A.Is == Place::InFrame && Width <= 32)
    return (frameBase() + Term::constant(32, A.Value)).trunc(Width);
  if (A.Is != Place::Undefined && Width > widthOf(A.Half) * A.Count) {
    refuse("reads more than its operand has");
    return Values.unknown(Width);
  }
  if (A.Is == Place::Symbol)
    return (Term::variable(A.Name, 32 * A.Count) +
            Term::constant(32 * A.Count, A.Value))
        .trunc(Width);
  if (A.Is == Place::Cells && A.Half == RegisterHalf::High)
    return Values.read((*this)[A.First], Care, Width, 16);
  Term Result;
  for (unsigned Low = 0; Low < Width; Low += 32) {
    const unsigned Own = std::min(32u, Width - Low);
    Result = concat(A.Is == Place::Cells ? read(A.First + Low / 32, Care, Own)
                    : Leader             ? Values.unknown(Own)
                                         : Values.undefined(Own),
                    Result);
  }
  return Result.zext(Width);
}

/// Dword \p Dword of \p A as a set of lanes.
Mask Wave::mask(const Place &A, unsigned Dword) {
  return Values.constrain(
      Values.maskOf(value(A, 32 * Dword + 32, Path).extract(32 * Dword, 32),
                    By.HW.WaveSize == 64 ? Dword : 0),
      Path);
}

Mask Wave::mask(const Place &A) {
  return Values.join(mask(A, 0),
                     By.HW.WaveSize == 64 ? mask(A, 1) : Bdd::False);
}

void Wave::put(const Place &To, const Term &Value) {
  if (To.Is != Place::Cells)
    return To.Is == Place::Null ? void() : refuse("writes a constant");
  if (To.First == cell::Scc)
    return Pending.push_back({To.First, Path, Value});
  if (Value.width() != widthOf(To.Half) * To.Count)
    return refuse("has a result of an unexpected size");
  for (unsigned Dword : seq(To.Count))
    Pending.push_back({To.First + Dword,
                       Code.isVector(To.First) ? active() : Path,
                       Value.extract(32 * Dword, widthOf(To.Half)),
                       /*IgnoresExec=*/false, To.Half});
}

Term Wave::wordsOf(Mask Value) {
  Term Words;
  for (unsigned Half : seq(By.HW.WaveSize / 32))
    Words = concat(Values.wordOf(Value, Half), Words);
  return Words;
}

std::optional<FloatMode> Wave::mode() {
  const Term Bits = read(cell::Mode, Path);
  if (Bits.isConstant())
    return FloatMode{uint32_t(Bits.zextValue())};
  refuse("runs in a floating-point mode that is not known");
  return std::nullopt;
}

void Wave::run(const Block &Own) {
  for (const Step &S : Own.Steps) {
    Origin = S.Origin;
    Exec = exec(Path);
    execute(S);
    if (S.JoinsNext)
      continue;
    for (const Write &W : Pending) {
      if (Code.isVector(W.To) && !W.IgnoresExec &&
          Values.without(W.Where, Bound))
        refuse("writes lanes that did not enter its loop");
      Values.write((*this)[W.To], W.Where, W.Value, W.Half);
      Written.push_back(W.To);
    }
    Pending.clear();
  }
}

Mask Wave::test(const Block &Own) {
  if (Own.Leaves == Block::OnScc)
    return Values.conditionOf(read(cell::Scc, Path));
  if (Own.Leaves == Block::OnExec)
    return Values.any(exec(Path));
  return Values.any(readMask(cell::Vcc, Path));
}
