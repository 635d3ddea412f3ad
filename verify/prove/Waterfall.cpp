//===- Waterfall.cpp - The invariant of the waterfall loop ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// At the loop's header, exec holds exactly the lanes that were active before
// the loop and have not yet run the body.
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Alu.h"
#include "verify/prove/Stages.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

namespace {
/// Four lanes may be active: two neighbours, and two of the upper half.
constexpr unsigned NumLanes = 4;
/// One term for each lane. An SGPR has the same in all.
using Lanes = SmallVector<Term, NumLanes>;

class Wave {
public:
  Wave(unsigned Size, Obligation &O)
      : Size(Size), Positions{0, 1, Size / 2, Size - 1}, O(O) {}

  Term maskOf(function_ref<Term(unsigned)> Bit) const {
    Term Mask = Term::constant(Size, 0);
    for (unsigned Lane : seq(NumLanes))
      Mask = Mask.insert(Positions[Lane], Bit(Lane));
    return Mask;
  }
  Term anyMask(const Twine &Name) const {
    const Term Bits = Term::variable(Name, NumLanes);
    return maskOf([&](unsigned Lane) { return Bits.bit(Lane); });
  }
  Term isActive(unsigned Lane) { return exec().bit(Positions[Lane]); }
  Term exec() { return read(LoopValue::LoopExec, Size)[0]; }

  /// A register that no step has written at this width holds anything.
  Lanes read(LoopValue V, unsigned Bits) {
    Lanes &Value = (*this)[V];
    if (Value.empty() || Value[0].width() != Bits)
      return Lanes(NumLanes, Term::variable(".unset" + Twine(Unset++), Bits));
    return Value;
  }
  void write(LoopValue V, const Term &Scalar) {
    (*this)[V].assign(NumLanes, Scalar);
  }
  Lanes &operator[](LoopValue V) { return Values[static_cast<unsigned>(V)]; }

  void run(ArrayRef<LoopStep> Steps) {
    for (const LoopStep &Step : Steps)
      run(Step);
  }

  const unsigned Size;
  const unsigned Positions[NumLanes];
  Term BranchesBack = Term::boolean(false);

private:
  void run(const LoopStep &Step);

  Obligation &O;
  Lanes Values[NumLoopValues];
  unsigned Unset = 0;
};
} // namespace

void Wave::run(const LoopStep &Step) {
  const Opcode &Row =
      Opcode::get(Size == 32 ? Step.Wave32Opcode : Step.Wave64Opcode);
  const ArrayRef<LoopValue> Operands(Step.Operands, Step.NumOperands);
  O.claim(!BranchesBack, "a step follows the branch");
  if (Row.Does == Effect::WaterfallLoop) {
    O.claim(Term::boolean(Operands[0] == LoopValue::LoopHeader),
            "the branch misses the header");
    BranchesBack = !isZero(exec());
    return;
  }
  if (Row.Does == Effect::ReadFirstLane) {
    const Lanes Source = read(Operands[1], 32);
    Term First = Source[0];
    for (unsigned Lane : reverse(seq(NumLanes)))
      First = ite(isActive(Lane), Source[Lane], First);
    return write(Operands[0], First);
  }

  const bool SavesExec = Row.Does == Effect::SaveExec;
  const AluOp *Op = Row.Alu;
  if (!Op || Row.has(Opcode::Inverted) || Row.has(Opcode::WritesExec) ||
      Op->Sources.size() != Operands.size() - 1 + SavesExec)
    return O.refuse(Row.Name);
  SmallVector<Lanes, 2> Sources;
  for (auto [Index, Bits] : enumerate(Op->Sources))
    Sources.push_back(read(Index + 1 < Operands.size() ? Operands[Index + 1]
                                                       : LoopValue::LoopExec,
                           Bits));
  auto InLane = [&](unsigned Lane) {
    return Op->Evaluate(
        {map_to_vector(Sources, [&](const Lanes &S) { return S[Lane]; })});
  };

  if (Row.has(Opcode::PerLane) && !Op->Width) {
    write(Operands[0], maskOf([&](unsigned Lane) {
            return isActive(Lane) & InLane(Lane).Flag;
          }));
  } else if (Row.has(Opcode::PerLane) || !Op->Width) {
    O.refuse(Row.Name);
  } else if (SavesExec) {
    write(Operands[0], exec());
    write(LoopValue::LoopExec, InLane(0).Value);
  } else {
    write(Operands[0], InLane(0).Value);
  }
}

/// Reads and compares one chunk. Gives, for each lane, whether the value that
/// the body will use is the lane's own.
static Lanes compareChunk(Wave &W, const WaterfallLoop &Loop, unsigned Chunk,
                          unsigned Dwords, Obligation &O) {
  Lanes Own, IsOwn;
  for (unsigned Position : W.Positions) {
    Own.push_back(Term::variable("operand" + Twine(Chunk) + "[lane " +
                                     Twine(Position) + "]",
                                 32 * Dwords));
    O.Given.push_back({Own.back().str(), Own.back()});
  }
  Term Leader;
  for (unsigned Dword : seq(Dwords)) {
    W[LoopValue::LoopLanes] = map_to_vector<NumLanes>(
        Own, [&](const Term &V) { return V.extract(32 * Dword, 32); });
    W[LoopValue::LoopLeader].clear();
    W.run(Loop.Read);
    Leader = concat(W.read(LoopValue::LoopLeader, 32)[0], Leader);
  }
  W[LoopValue::LoopLanes] = Own;
  W.write(LoopValue::LoopLeader, Leader);
  W[LoopValue::LoopSame].clear();
  W.run(Dwords == 1 ? Loop.Compare32 : Loop.Compare64);
  if (Chunk)
    W.run(Loop.Join);
  else
    W[LoopValue::LoopChosen] = W[LoopValue::LoopSame];
  for (const Term &V : Own)
    IsOwn.push_back(eq(V, Leader));
  return IsOwn;
}

Obligation prove::waterfallObligation(const WaterfallLoop &Loop,
                                      unsigned WaveSize,
                                      ArrayRef<unsigned> Chunks) {
  Obligation O;
  Wave W(WaveSize, O);
  const Term Initial = W.anyMask(".initial");
  W.write(LoopValue::LoopExec, Initial);
  W.run(Loop.Before);
  O.claim(eq(W.exec(), Initial), "the first trip starts with other lanes");

  // Any trip. Of what Before set, it may rely only on Saved, and must keep it.
  const Term Waiting = Initial & W.anyMask(".waiting");
  const Term Saved = W.read(LoopValue::LoopSaved, WaveSize)[0];
  for (unsigned V : seq(NumLoopValues))
    W[static_cast<LoopValue>(V)].clear();
  W.write(LoopValue::LoopSaved, Saved);
  W.write(LoopValue::LoopExec, Waiting);
  O.Given.push_back({"exec before the loop", Initial});
  O.Given.push_back({"exec at the header", Waiting});

  SmallVector<Lanes> IsOwn;
  for (auto [Chunk, Dwords] : enumerate(Chunks))
    IsOwn.push_back(compareChunk(W, Loop, Chunk, Dwords, O));
  W.run(Loop.Enter);
  const Term Served = W.exec();
  O.Given.push_back({"exec in the body", Served});
  O.claim(isZero(Served & ~Waiting), "a lane runs the body once too often");
  for (const Lanes &Chunk : IsOwn)
    for (unsigned Lane : seq(NumLanes))
      O.claim(implies(W.isActive(Lane), Chunk[Lane]),
              "a lane runs the body with another lane's operand");
  O.claim(isZero(Waiting) | !isZero(Served), "a trip serves no lane");

  W.run(Loop.Leave);
  const Term Left = Waiting & ~Served, Repeats = W.BranchesBack;
  O.claim(eq(Repeats, !isZero(Left)),
          "the loop does not end with its last lane");
  O.claim(implies(Repeats, eq(W.exec(), Left)),
          "the next trip starts with other lanes");
  O.claim(eq(W.read(LoopValue::LoopSaved, WaveSize)[0], Saved),
          "the saved mask is overwritten");

  W.BranchesBack = Term::boolean(false);
  W.run(Loop.After);
  O.claim(Repeats | eq(W.exec(), Initial), "exec is not restored");
  return O;
}
