//===- Machine.cpp - Machine instructions in a result ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Alu.h"
#include "verify/prove/Instance.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

/// What the loader writes for relocation \p N in the literal at \p Place.
/// LLVM has added \p Distance to the addend.
Term Instance::relocation(const Node &N, const Term &Place, unsigned Distance) {
  StringRef Kind = N.Kind == NodeKind::Relocation && N.NumChildren == 2
                       ? operandFlagName(N.Value)
                       : "";
  const bool IsRelative = Kind.consume_front("amdgpu-rel");
  const unsigned Var = N.NumChildren ? N.children()[0].Var : Node::NoVar;
  if ((!IsRelative && !Kind.consume_front("amdgpu-abs")) ||
      Var == Node::NoVar ||
      !is_contained({NodeKind::Global, NodeKind::RelocConstant},
                    Binders[Var]->Kind))
    return refuse(N, "an operand that is no abs or rel relocation of a symbol")
        .Lane.zextOrTrunc(64);

  Term Symbol = Term::variable(leafName(P, *Binders[Var]), 64);
  Term Addend = emit(N.children()[1]).Lane.zext(64) + literal(Distance);
  // Without RELA the addend is the literal's old 32 bits.
  if (C.On.OS != Triple::AMDHSA)
    Addend = ite(Term::variable("loader_sign_extends", 1),
                 Addend.trunc(32).sext(64), Addend.trunc(32).zext(64));
  // The linker fixes a distance, so it cannot follow a symbol that another
  // code object defines.
  if (IsRelative)
    Symbol = ite(factVariable(P, Word::IsLocal, Var), Symbol,
                 Term::variable(".definition in this object", 64)) -
             Place;
  const Term Sum = Symbol + Addend;
  return Kind == "64" ? Sum : Sum.extract(Kind.ends_with("hi") ? 32 : 0, 32);
}

/// s_getpc, then an add of the literals that follow it.
Datum Instance::pcRelative(const Node &N) {
  const Term PC = Term::variable(".pc", 64);
  const bool ExtendsPC = C.R.HW.Gen == Generation::Gfx12;
  const unsigned Distances[] = {ExtendsPC ? 12u : 4u, ExtendsPC ? 24u : 12u};
  Term Offset;
  for (auto [Part, Distance] : zip(N.children(), Distances))
    Offset = concat(relocation(Part, PC + literal(Distance), Distance), Offset);
  if (Offset.width() != 64)
    return refuse(N, opcodeName(N.Value) + " of relocations of these widths");
  return {PC + Offset, PC + Offset};
}

/// What an instruction reads from an operand of \p Bits bits that holds \p N.
Datum Instance::source(const Node &N, unsigned Bits, bool IsScalar) {
  Datum D;
  if (N.Kind == NodeKind::Relocation)
    D.Lane = D.Leader = relocation(N, Term::variable(".place", 64), 0);
  else
    D = emit(N);
  if (D.isNone())
    return refuse(N, "None as a source").withWidth(Bits);
  if (IsScalar && Bits != 1 && N.Kind != NodeKind::Relocation)
    O.claim(D.InSgprs, "a scalar operand is in VGPRs");
  // A constant that is named arrives in its register, like any other value.
  if (N.Kind == NodeKind::Reference && D.IsImmediate &&
      Binders[N.Var]->Bits < Bits) {
    D.Lane = D.Lane.trunc(Binders[N.Var]->Bits);
    D.Leader = D.Leader.trunc(Binders[N.Var]->Bits);
  } else if (D.IsImmediate) {
    const Term Low = D.Lane.trunc(Bits);
    O.claim(eq(Low.zext(64), D.Lane) | eq(Low.sext(64), D.Lane),
            "an immediate does not fit its operand");
  }

  // After selection, poison is some value, and so is the rest of a register.
  const Term Junk = Term::variable(".junk " + itostr(&N - P.Emit), 128);
  auto Read = [&](const Term &V) {
    const Term Whole = Junk.trunc(Bits);
    return ite(D.Poison, Whole,
               Whole.insert(0, V.trunc(std::min(Bits, V.width()))));
  };
  // A source of one bit is the lane's own bit of a mask.
  return {Read(IsScalar && Bits != 1 ? D.Leader : D.Lane), Read(D.Leader)};
}

/// A copy to SCC tests a dword.
Term Instance::scc(const Node &N) {
  return !isZero(source(N, 32, /*IsScalar=*/true).Leader);
}

static Term valueOf(const AluResult &Result) {
  return Result.Value.isValid() ? Result.Value : Result.Flag;
}

/// A bitwise scalar instruction on lane masks, which serves each lane's bit.
Datum Instance::onMasks(const Node &N) {
  const Opcode &Row = Opcode::get(N.Value);
  const unsigned Width = Row.Alu->Width;
  if (Row.Alu->Sources.size() != N.NumChildren)
    return refuse(N, Row.Name + " on lane masks");
  O.claim(Term::boolean(Width == C.R.HW.WaveSize),
          "the instruction has another size than the wave");
  SmallVector<Term, 2> Lane, Leader;
  for (auto [Child, Bits] : zip(N.children(), Row.Alu->Sources)) {
    if (Bits == 1) {
      Lane.push_back(scc(Child));
      Leader.push_back(Lane.back());
      continue;
    }
    const Datum D = source(Child, 1, /*IsScalar=*/false);
    if (Child.Kind == NodeKind::Literal)
      O.claim(Term::boolean(Child.Value != 1),
              "a mask has only one lane's bit");
    Lane.push_back(D.Lane.sext(Width));
    Leader.push_back(D.Leader.sext(Width));
  }
  return {Row.Alu->Evaluate({Lane}).Value.bit(0),
          Row.Alu->Evaluate({Leader}).Value.bit(0), Term::boolean(false),
          /*IsImmediate=*/false, /*InSgprs=*/Term::boolean(false)};
}

/// What the generic operations that the modifiers \p Bits stand for make of
/// \p Source.
static Term modified(Term Source, unsigned Bits, bool IsPair) {
  if (!IsPair) {
    if (Bits & modifier::Absolute)
      Source = floats::absolute(Source);
    return Bits & modifier::Negate ? floats::negate(Source) : Source;
  }
  auto Half = [&](unsigned IsHigh, unsigned Negates) {
    const Term Own = Source.extract(Bits & IsHigh ? 16 : 0, 16);
    return Bits & Negates ? floats::negate(Own) : Own;
  };
  return concat(Half(modifier::HighTakesHigh, modifier::Absolute),
                Half(modifier::TakesHigh, modifier::Negate));
}

/// Each value of a modifier of \p N does to its source what the instructions
/// that it takes in would have done. In \p Immediates all of them do nothing.
void Instance::requireModifiers(const Node &N,
                                ArrayRef<std::optional<int64_t>> Immediates) {
  const Opcode &Row = Opcode::get(N.Value);
  const Computation Plain = *Computation::of({Row, Immediates}, C.R.HW);
  const Term Old = Term::variable(".old", 32);
  SmallVector<Term, 4> Sources;
  for (auto [Index, In] : enumerate(Plain.inputs()))
    Sources.push_back(
        Term::variable(".source " + utostr(Index), 64).trunc(In.Width));

  const unsigned First = Row.Desc->getNumDefs();
  for (auto [Index, In] : enumerate(Plain.inputs())) {
    const unsigned At = In.Operand.value_or(0);
    const unsigned Takes =
        At > First ? N.children()[At - First - 1].modifiers() : 0;
    if (!Takes)
      continue;
    const Node &Operand = N.children()[At - First];
    const unsigned Width = emit(Operand).Lane.width();
    if (Width != In.Width)
      return O.claim(Term::boolean(false), "a modifier changes another bit");
    for (unsigned Bits = 0; Bits != (Takes & Node::Picks ? 16 : 4);
         Bits += Takes & Node::Signs ? 1 : 4) {
      SmallVector<std::optional<int64_t>> Changed(Immediates);
      Changed[At - 1] = Bits;
      const std::optional<Computation> Modified =
          Computation::of({Row, Changed}, C.R.HW);
      if (!Modified)
        return O.refuse(Row.Name + " with the modifiers of a float");
      SmallVector<Term, 4> Signed = Sources;
      Signed[Index] = modified(Sources[Index], Bits, Takes & Node::Picks);
      O.claim(eq(valueOf(Modified->evaluate(Sources, Old, Mode)),
                 valueOf(Plain.evaluate(Signed, Old, Mode))),
              Takes & Node::Picks ? "a modifier does not choose the half"
                                  : "a modifier does not set the sign");
    }
  }
}

Datum Instance::machine(const Node &N) {
  const Opcode &Row = Opcode::get(N.Value);
  if (Row.Does == Effect::PcRelative)
    return pcRelative(N);
  if (Row.Does == Effect::ReadFirstLane) {
    const Term First = source(N.children()[0], 32, /*IsScalar=*/false).Leader;
    return {First, First};
  }

  if (N.Bits == 1 && Row.has(Opcode::Bitwise))
    return onMasks(N);

  const unsigned First = Row.Desc->getNumDefs();
  SmallVector<std::optional<int64_t>> Immediates(Row.Desc->getNumOperands());
  for (auto [Index, Child] :
       enumerate(N.children().take_front(Immediates.size() - First)))
    if (Child.Kind == NodeKind::Literal)
      Immediates[First + Index] = Child.Value;
  const std::optional<Computation> Does =
      Computation::of({Row, Immediates}, C.R.HW);
  if (!Does || LanePermutation::isUsedBy(Row))
    return refuse(N, Row.Name);

  SmallVector<Term, 4> Lane, Leader;
  for (const Computation::Input &In : Does->inputs()) {
    if (!In.Operand && !Row.has(Opcode::PerLane)) {
      Lane.push_back(scc(N.children().back()));
      Leader.push_back(Lane.back());
      continue;
    }
    if (!In.Operand || *In.Operand < First)
      return refuse(N, Row.Name + ", which reads VCC or its result");
    const Datum D = source(N.children()[*In.Operand - First], In.Width,
                           operandSlot(N.Value, *In.Operand).IsScalar);
    Lane.push_back(D.Lane);
    Leader.push_back(D.Leader);
    Immediates[*In.Operand] = 0;
  }
  const Term Unknown = Term::variable(".old " + itostr(&N - P.Emit), 32);
  Datum Old = {Unknown, Unknown};
  if (const std::optional<unsigned> Tied = Row.indexOf(Role::VDstIn)) {
    Old = source(N.children()[*Tied - First], 32, /*IsScalar=*/false);
    Immediates[*Tied] = 0;
  }
  if (is_contained(drop_begin(Immediates, First), std::nullopt))
    return refuse(N, Row.Name + " with a modifier that is no literal");
  Datum D = {valueOf(Does->evaluate(Lane, Old.Lane, Mode)),
             valueOf(Does->evaluate(Leader, Old.Leader, Mode))};
  // Modifiers act before the mode has any effect.
  if (!Mode.Bits)
    requireModifiers(N, Immediates);
  // A copy from SCC gives a dword.
  if (!First)
    return D.withWidth(32);

  const OperandSlot Slot = operandSlot(N.Value, 0);
  D.InSgprs = Term::boolean(Slot.IsScalar &&
                            !(N.Bits == 1 && Row.has(Opcode::PerLane)));
  if (D.Lane.width() < N.Bits ||
      (N.Bits > 1 && Slot.Bits != N.Bits && Slot.Bits != alignTo(N.Bits, 32)))
    return refuse(N, Row.Name + " with a result of " + Twine(N.Bits) + " bits");
  return D.withWidth(N.Bits);
}
