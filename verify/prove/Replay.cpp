//===- Replay.cpp - A counterexample as generic machine IR ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Explain.h"
#include "llvm/CodeGen/TargetOpcodes.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;
using namespace TargetOpcode;

static constexpr unsigned MaxRegisterBytes = 128;

namespace {
/// A virtual register, or with no type an operand that is none.
struct Operand {
  std::string Text, Type;
  unsigned Bits = 0;

  bool isNone() const { return Text.empty(); }
};

class FunctionWriter {
public:
  FunctionWriter(const Pattern &P, const Variation &V, Sample &Values)
      : P(P), V(V), Values(Values) {}

  void writeRule(const Rule &R);

  std::string Module, Body;

private:
  bool holds(Word W) { return Values.satisfies(contextVariable(W)); }
  bool holds(Word W, unsigned Var) {
    return Var != Node::NoVar && Values.satisfies(factVariable(P, W, Var));
  }

  Operand define(const std::string &Type, unsigned Bits, const Twine &How);
  Operand integer(unsigned Bits, const Twine &How) {
    return define("s" + utostr(Bits), Bits, How);
  }
  Operand constant(const APInt &Value);
  Operand opaque(const APInt &Value, bool IsScalar);
  Operand asInteger(const Operand &Op);
  Operand asPointer(const Operand &Op);
  void segment(ArrayRef<Node> Parts);
  Operand pointerAdd(const Operand &Base, const Operand &Offset,
                     StringRef Flags = "");

  Operand symbol(const Node &N);
  Operand lanewise(const Node &N);
  Operand generic(const Node &N);
  Operand value(const Node &N, unsigned LiteralBits);
  APInt number(const Node &N, unsigned Bits);

  void pointerAccess(const Operand &Pointer, Operand Data = {});
  void bufferAccess(Unit On, const Operand &Rsrc, const Operand &Index,
                    const Operand &Offset, const Operand &SOffset,
                    uint64_t Immediate);
  void view(const Node &N);
  void piece(const Rule &R);
  void window();
  void localPair(const Rule &R);
  void keep(const Operand &Op) {
    Body += "    S_NOP 0, implicit " + Op.Text + "\n";
  }

  const Pattern &P;
  const Variation &V;
  Sample &Values;
  unsigned NextRegister = 0;
  Operand Vars[MaxRuleVars];
  uint64_t Size = 4, Alignment = 4;
  unsigned NarrowSpace = AMDGPUAS::CONSTANT_ADDRESS_32BIT;
  bool IsScalarLoad = false, CannotFault = false;
};
} // namespace

Operand FunctionWriter::define(const std::string &Type, unsigned Bits,
                               const Twine &How) {
  const std::string Name = "%" + utostr(NextRegister++);
  Body += ("    " + Name + ":_(" + Type + ") = " + How + "\n").str();
  return {Name, Type, Bits};
}

Operand FunctionWriter::constant(const APInt &Value) {
  const unsigned Bits = Value.getBitWidth();
  return integer(Bits, "G_CONSTANT i" + Twine(Bits) + " " +
                           toString(Value, 10, /*Signed=*/Bits > 1));
}

/// (register & 0) ^ Value: no pattern takes it for a constant, and yet analysis
/// knows each of its bits, so every fact that a guard used is true of it.
Operand FunctionWriter::opaque(const APInt &Value, bool IsScalar) {
  const unsigned Bits = Value.getBitWidth();
  if (Bits > 32) {
    std::string Dwords;
    for (unsigned Low = 0; Low != Bits; Low += 32)
      Dwords +=
          (Low ? ", " : "") + opaque(Value.extractBits(32, Low), IsScalar).Text;
    return integer(Bits, "G_MERGE_VALUES " + Dwords);
  }
  const Operand Input = integer(32, IsScalar ? "COPY $sgpr4" : "COPY $vgpr0");
  const Operand Zero =
      integer(32, "G_AND " + Input.Text + ", " + constant(APInt(32, 0)).Text);
  Operand Dword =
      integer(32, "G_XOR " + Zero.Text + ", " + constant(Value.zext(32)).Text);
  return Bits == 32 ? Dword : integer(Bits, "G_TRUNC " + Dword.Text);
}

Operand FunctionWriter::asInteger(const Operand &Op) {
  return Op.isNone() || Op.Type[0] != 'p'
             ? Op
             : integer(Op.Bits, "G_PTRTOINT " + Op.Text);
}

Operand FunctionWriter::asPointer(const Operand &Op) {
  if (Op.Type[0] == 'p')
    return Op;
  const unsigned Space = Op.Bits == 32 ? NarrowSpace
                         : holds(Word::IsFlat)
                             ? unsigned(AMDGPUAS::FLAT_ADDRESS)
                             : unsigned(AMDGPUAS::GLOBAL_ADDRESS);
  return define("p" + utostr(Space), Op.Bits, "G_INTTOPTR " + Op.Text);
}

Operand FunctionWriter::pointerAdd(const Operand &Base, const Operand &Offset,
                                   StringRef Flags) {
  const Operand Pointer = asPointer(Base);
  return define(Pointer.Type, Pointer.Bits,
                Flags + "G_PTR_ADD " + Pointer.Text + ", " +
                    asInteger(Offset).Text);
}

Operand FunctionWriter::symbol(const Node &N) {
  const std::string Id = utostr(NextRegister);
  if (N.Kind == NodeKind::RelocConstant) {
    Module += formatv("  !{0} = !{{!\"symbol{0}\"}\n", Id);
    return integer(32, "G_INTRINSIC intrinsic(@llvm.amdgcn.reloc.constant), !" +
                           Id);
  }
  const unsigned Space = N.Bits == 32 ? AMDGPUAS::CONSTANT_ADDRESS_32BIT
                                      : AMDGPUAS::GLOBAL_ADDRESS;
  Module += formatv("  @symbol{0} = external {1}addrspace({2}) global i8\n", Id,
                    holds(Word::IsLocal, N.Var) ? "hidden " : "", Space);
  return define("p" + utostr(Space), N.Bits, "G_GLOBAL_VALUE @symbol" + Id);
}

APInt FunctionWriter::number(const Node &N, unsigned Bits) {
  return Values[N.Kind == NodeKind::Literal
                    ? Term::constant(Bits, N.Value)
                    : Term::variable(leafName(P, N), N.Bits).zextOrTrunc(Bits)];
}

static std::string floatText(const APInt &Bits) {
  LLVMContext Context;
  return to_string(*ConstantFP::get(
      Context, APFloat(floats::format(Bits.getBitWidth()), Bits)));
}

Operand FunctionWriter::lanewise(const Node &N) {
  auto TypeOf = [&](unsigned Bits) {
    return formatv("<{0} x s{1}>", N.Lanes, Bits / N.Lanes).str();
  };
  SmallVector<std::string, 3> Operands;
  for (const Node &Child : N.children()) {
    Operand Op;
    if (Child.Kind == NodeKind::Literal || Child.Kind == NodeKind::Constant) {
      const unsigned Width = N.Bits / N.Lanes;
      SmallVector<std::string, 2> Elements;
      for (unsigned Index : seq<unsigned>(N.Lanes))
        Elements.push_back(
            constant(number(Child, N.Bits).extractBits(Width, Index * Width))
                .Text);
      Op = define(TypeOf(N.Bits), N.Bits,
                  "G_BUILD_VECTOR " + join(Elements, ", "));
    } else if (Op = value(Child, N.Bits); Op.Type != TypeOf(Op.Bits)) {
      Op = define(TypeOf(Op.Bits), Op.Bits, "G_BITCAST " + Op.Text);
    }
    Operands.push_back(Op.Text);
  }
  return define(TypeOf(N.Bits), N.Bits,
                opcodeName(N.Value) + " " + join(Operands, ", "));
}

Operand FunctionWriter::generic(const Node &N) {
  std::string Flags;
  for (const FlagInfo &F : flagsOf(N.Value))
    if (holds(F.Fact, N.Var))
      Flags += std::string(F.Keyword) + " ";
  ArrayRef<Node> Children = N.children();
  if (N.Value == G_FCONSTANT)
    return integer(N.Bits,
                   "G_FCONSTANT " + floatText(number(Children[0], N.Bits)));
  if (N.Value == G_CONSTANT)
    return constant(number(Children[0], N.Bits));
  if (N.Lanes > 1)
    return lanewise(N);
  if (N.Value == G_PTR_ADD) {
    const Operand Base = value(Children[0], N.Bits);
    return pointerAdd(Base, value(Children[1], N.Bits), Flags);
  }

  const bool IsShift = is_contained({G_SHL, G_LSHR, G_ASHR}, N.Value);
  SmallVector<std::string, 3> Operands;
  for (auto [Index, Child] : enumerate(Children)) {
    const unsigned LiteralBits =
        N.Value == G_MERGE_VALUES ? N.Bits / Children.size()
        : N.Value == G_ICMP       ? std::max(Children[1].Bits, Children[2].Bits)
        : IsShift && Index == 1   ? 32
                                  : N.Bits;
    if (N.Value == G_INTRINSIC && Index == 0)
      Operands.push_back(
          formatv("intrinsic(@{0})", Intrinsic::getBaseName(Child.Value)));
    else if ((N.Value == G_ICMP || N.Value == G_FCMP) && Index == 0)
      Operands.push_back(
          formatv("{0}pred({1})", N.Value == G_ICMP ? "int" : "float",
                  CmpInst::getPredicateName(
                      CmpInst::Predicate(number(Child, 64).getZExtValue()))));
    else if ((N.Value == G_SEXT_INREG || N.Value == G_IS_FPCLASS) && Index == 1)
      Operands.push_back(utostr(number(Child, 64).getZExtValue()));
    else
      Operands.push_back(asInteger(value(Child, LiteralBits)).Text);
  }
  const std::string Name = "%" + utostr(NextRegister++);
  std::string Results = formatv("{0}:_(s{1})", Name, N.Bits);
  if (N.Value == G_UNMERGE_VALUES)
    Results = formatv("%{0}:_(s{1}), {2}", NextRegister++, N.Bits, Results);
  // A further result is a carry.
  if (describe(N.Value).getNumDefs() > 1)
    Results += formatv(", %{0}:_(s1)", NextRegister++);
  Body += formatv("    {0} = {1}{2} {3}\n", Results, Flags, opcodeName(N.Value),
                  join(Operands, ", "));
  return {Name, "s" + utostr(N.Bits), N.Bits};
}

Operand FunctionWriter::value(const Node &N, unsigned LiteralBits) {
  if (N.Var != Node::NoVar && !Vars[N.Var].isNone())
    return Vars[N.Var];
  Operand Op;
  switch (N.Kind) {
  case NodeKind::Literal:
    return constant(number(N, LiteralBits));
  case NodeKind::Constant:
    Op = constant(number(N, N.Bits));
    break;
  case NodeKind::Optional:
    if (N.Var != Node::NoVar && V.Absent >> N.Var & 1)
      break;
    [[fallthrough]];
  case NodeKind::Register:
    // A descriptor in VGPRs would only add a waterfall loop.
    Op = opaque(number(N, N.Bits),
                holds(Word::IsScalar, N.Var) ||
                    Values[Term::variable(".leader " + leafName(P, N), N.Bits)]
                        .isZero());
    break;
  case NodeKind::Global:
  case NodeKind::RelocConstant:
    Op = symbol(N);
    break;
  case NodeKind::Generic:
    Op = generic(N);
    break;
  default:
    break;
  }
  if (N.Var != Node::NoVar)
    Vars[N.Var] = Op;
  return Op;
}

void FunctionWriter::pointerAccess(const Operand &Pointer, Operand Data) {
  const unsigned Bits = std::max<uint64_t>(8 * Size, 32);
  const bool IsStore = V.Shape.Kind == AccessKind::Store || !Data.isNone() ||
                       holds(Word::IsStore);
  const bool IsUpdate = V.Shape.Kind == AccessKind::Atomic;
  if (Data.isNone() && (IsStore || IsUpdate))
    Data = integer(Bits, "G_IMPLICIT_DEF");
  const std::string Memory =
      formatv(" :: ({0}{1}{2}{3} {4}(s{5}), align {6}, addrspace {7})",
              holds(Word::IsVolatile) ? "volatile " : "",
              CannotFault ? "dereferenceable " : "",
              IsScalarLoad && !IsStore ? "invariant " : "",
              IsUpdate  ? "load store"
              : IsStore ? "store"
                        : "load",
              IsUpdate || holds(Word::IsAtomic) ? "monotonic " : "", 8 * Size,
              Alignment, Pointer.Type.substr(1));
  if (IsUpdate)
    keep(integer(Bits, "G_ATOMICRMW_ADD " + Pointer.Text + ", " + Data.Text +
                           Memory));
  else if (IsStore)
    Body += "    G_STORE " + Data.Text + ", " + Pointer.Text + Memory + "\n";
  else
    keep(integer(Bits, "G_LOAD " + Pointer.Text + Memory));
}

void FunctionWriter::bufferAccess(Unit On, const Operand &Rsrc,
                                  const Operand &Index, const Operand &Offset,
                                  const Operand &SOffset, uint64_t Immediate) {
  const Action Does =
      V.Shape.Kind == AccessKind::Atomic ? Action::AtomicAdd
      : V.Shape.Kind == AccessKind::Store || holds(Word::IsStore)
          ? Action::Store
          : Action::Load;
  const ActionInfo &Info = actionInfo(Does);
  const AccessOp &Op = *findAccessOp(On, Does, 8 * Size);
  const unsigned Bits = alignTo(8 * Size, 32);
  auto OrZero = [&](const Operand &Part) {
    return Part.isNone() ? constant(APInt(32, 0)).Text : asInteger(Part).Text;
  };

  SmallVector<std::string> Operands;
  for (OperandName Name : Op.Operands) {
    if (Name == OperandName::data)
      Operands.push_back(integer(Bits, "G_IMPLICIT_DEF").Text);
    else if (Name == OperandName::rsrc)
      Operands.push_back(
          define("<4 x s32>", 128, "G_BITCAST " + Rsrc.Text).Text);
    else if (Name == OperandName::vindex)
      Operands.push_back(OrZero(Index));
    else if (Name == OperandName::voffset)
      Operands.push_back(OrZero(Offset));
    else if (Name == OperandName::soffset)
      Operands.push_back(OrZero(SOffset));
    else if (Name == OperandName::offset)
      Operands.push_back(utostr(Immediate));
    else if (Name == OperandName::aux)
      Operands.push_back(utostr(
          Values[contextVariable(Word::Policy).trunc(32)].getZExtValue()));
    else if (Name == OperandName::idxen)
      Operands.push_back(Index.isNone() ? "0" : "-1");
  }
  const std::string Text = formatv(
      "{0} {1} :: ({2}{3}(s{4}), align {5}, addrspace 8)",
      opcodeName(Op.Opcode), join(Operands, ", "), Info.Reads ? "load " : "",
      Info.Writes ? "store " : "", 8 * Size, Alignment);
  if (Info.Reads)
    keep(integer(Bits, Text));
  else
    Body += "    " + Text + "\n";
}

void FunctionWriter::segment(ArrayRef<Node> Parts) {
  const bool IsLocal = V.Inst && V.Inst->Op.Family == MemoryFamily::Local;
  NarrowSpace = IsLocal ? AMDGPUAS::LOCAL_ADDRESS : AMDGPUAS::PRIVATE_ADDRESS;
  if (IsLocal) {
    Size = V.Inst->Row->Bits / 8;
    Alignment = MinAlign(
        16, Values[contextVariable(Word::Alignment)].getLimitedValue(16));
  }
  const StringRef Flags = number(Parts[3], 64).isZero() ? "" : "nuw ";
  const Operand Constant = constant(number(Parts[2], 32));
  Operand Pointer = value(Parts[0], 32);
  if (Pointer.isNone())
    return pointerAccess(asPointer(Constant));
  if (const Operand Index = value(Parts[1], 32); !Index.isNone())
    Pointer = pointerAdd(Pointer, Index, Flags);
  pointerAccess(pointerAdd(Pointer, Constant, Flags));
}

void FunctionWriter::view(const Node &N) {
  ArrayRef<Node> Parts = N.children();
  const View Kind = static_cast<View>(N.Value);
  if (Kind == View::Segment)
    return segment(Parts);
  const Operand First = value(Parts[0], 64);
  if (Kind == View::Stored || Kind == View::StoredHigh) {
    Operand Data = asInteger(First);
    if (Kind == View::StoredHigh)
      Data = integer(Data.Bits, "G_LSHR " + Data.Text + ", " +
                                    constant(APInt(32, 16)).Text);
    return pointerAccess(asPointer(opaque(APInt(64, 0), false)), Data);
  }

  Operand Index = asInteger(value(Parts[1], 32));
  if (Kind == View::Buffer) {
    const Operand Offset = value(Parts[2], 32), SOffset = value(Parts[3], 32);
    return bufferAccess(Unit::VectorBufferUnit, First, Index, Offset, SOffset,
                        number(Parts[4], 64).getZExtValue());
  }

  const APInt Constant = number(Parts[2], 64);
  if (Kind == View::ScalarBuffer) {
    if (Index.isNone())
      Index = constant(Constant.trunc(32));
    else if (!Constant.isZero())
      Index = integer(32, "nuw G_ADD " + Index.Text + ", " +
                              constant(Constant.trunc(32)).Text);
    return bufferAccess(Unit::ScalarBufferUnit, First, {}, Index, {}, 0);
  }

  const StringRef Flags = number(Parts[3], 64).isZero() ? "" : "inbounds ";
  Operand Pointer = asPointer(First);
  if (!Index.isNone()) {
    Index = integer(64, (Kind == View::Pointer ? "G_ZEXT " : "G_SEXT ") +
                            Index.Text);
    if (Kind == View::ScaledPointer)
      Index = integer(64, "G_MUL " + Index.Text + ", " +
                              constant(APInt(64, Size)).Text);
    Pointer = pointerAdd(Pointer, Index, Flags);
  }
  if (!Constant.isZero())
    Pointer = pointerAdd(Pointer, constant(Constant), Flags);
  pointerAccess(Pointer);
}

void FunctionWriter::piece(const Rule &R) {
  // A page decides what can fault.
  Size = Values[contextVariable(Word::Size)].getLimitedValue(MaxRegisterBytes);
  Alignment = Values[contextVariable(Word::Alignment)].getLimitedValue(4096);
  IsScalarLoad = R.On == Unit::ScalarPointerUnit && holds(Word::IsUnwritten);
  if (R.On == Unit::ScalarPointerUnit || R.On == Unit::VectorPointerUnit)
    return pointerAccess(asPointer(opaque(Values[Term::variable("address", 64)],
                                          R.On == Unit::ScalarPointerUnit)));
  const Operand Rsrc = opaque(Values[Term::variable("rsrc", 128)], true);
  bufferAccess(R.On, Rsrc, {},
               opaque(Values[Term::variable("offset", 64).trunc(32)], true), {},
               0);
}

/// The load, and its two neighbours that cannot fault.
void FunctionWriter::window() {
  const Operand Anchor =
      asPointer(opaque(Values[Term::variable("address", 64)], true));
  const uint64_t AnchorAlignment =
      Values[contextVariable(Word::Alignment)].getLimitedValue(1 << 30);
  auto Load = [&](const APInt &Offset, uint64_t Bytes) {
    Size = Bytes;
    Alignment = MinAlign(AnchorAlignment, Offset.getZExtValue());
    pointerAccess(pointerAdd(Anchor, constant(Offset)));
  };
  const ArrayRef<Node> Parts = P.Match->children();
  IsScalarLoad = holds(Word::IsUnwritten);
  CannotFault = true;
  Load(number(Parts[0], 64),
       Values[contextVariable(Word::Size)].getLimitedValue(MaxRegisterBytes));
  for (const Node &Readable : Parts.drop_front(2))
    Load(number(Readable, 64) & ~uint64_t(3), 4);
}

void FunctionWriter::localPair(const Rule &R) {
  NarrowSpace = AMDGPUAS::LOCAL_ADDRESS;
  Size = Alignment = R.Bytes;
  const ArrayRef<Node> Parts = P.Match->children();
  const Operand Base = asPointer(value(Parts[0], 32));
  for (const Node &Offset : Parts.drop_front())
    pointerAccess(pointerAdd(Base, constant(number(Offset, 32)), "nuw "));
}

void FunctionWriter::writeRule(const Rule &R) {
  if (R.In == Stage::Merge)
    return R.On == Unit::LocalUnit ? localPair(R) : window();
  if (R.Bytes)
    return piece(R);
  if (P.Match->Kind != NodeKind::View)
    return keep(value(*P.Match, 32));
  Size = V.Shape.Bytes ? V.Shape.Bytes : 4;
  Alignment = V.Shape.Kind == AccessKind::Atomic ? Size : MinAlign(Size, 4);
  // On every chip the scalar unit takes an index, but only an unsigned one.
  IsScalarLoad = V.Inst ? V.Inst->Op.isScalar()
                        : static_cast<View>(P.Emit->Value) == View::Pointer;
  view(*P.Match);
}

/// The flag that turns off the rules that would be tried before \p R. Folds
/// stay, as they lead from the function to the view.
static std::string withoutRivals(const Rule &R, const Pattern &P) {
  SmallVector<StringRef> Names;
  for (const Rule &Other : ruleTable()) {
    if (StringRef(Other.Name) == R.Name || R.In == Stage::Fold)
      break;
    if (Other.In == R.In && Other.On == R.On && Other.Bytes >= R.Bytes &&
        any_of(Other.Patterns, [&](const Pattern &Rival) {
          return Rival.Match->Kind == P.Match->Kind &&
                 Rival.Match->Value == P.Match->Value;
        }))
      Names.push_back(Other.Name);
  }
  return Names.empty() ? "" : " -wavesel-disable-rule=" + join(Names, ",");
}

static StringRef passesFor(const Rule &R) {
  const Stage In = R.In;
  if (In == Stage::Combine || (In == Stage::Merge && R.On != Unit::LocalUnit))
    return "wavesel-combine";
  return In == Stage::Split ? "wavesel-legalize,wavesel-regbank"
                            : "wavesel-regbank,wavesel-select";
}

std::string prove::replayFunction(const Rule &R, const Pattern &P,
                                  const Case &C, const Variation &V,
                                  Sample &Values) {
  FunctionWriter Writer(P, V, Values);
  Writer.writeRule(R);
  const std::string Assumed = join(C.R.Assumed.names(), ",");
  return formatv(
      R"(# A counterexample to the rule {0}, as constants that analysis can see through.
# llc -load wavesel.so -global-isel -mcpu={1} -wavesel-assume={2} -run-pass={3} -o - {0}.mir
--- |
  target triple = "amdgcn-amd-{4}"
  define void @{0}() "target-cpu"="{1}" "target-features"="{5}" {{
    ret void
  }
{6}...
---
name: {0}
legalized: {7}
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $sgpr4, $vgpr0
{8}    SI_RETURN
...
)",
      R.Name, C.On.HW.Name, Assumed.empty() ? "none" : Assumed,
      passesFor(R) + withoutRivals(R, P), Triple::getOSTypeName(C.On.OS),
      modesOf(C.On), Writer.Module, R.In != Stage::Split, Writer.Body);
}
