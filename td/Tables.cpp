//===- Tables.cpp - The records of td/, as C++ data -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "td/Tables.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct BankRowRange {
  unsigned IntrinsicID, Opcode, First, Size;
};

struct AccessBankRow {
  Unit On;
  Placement Where;
  OperandList Operands;
};

#include "td/Tables.inc"
#include "llvm/CodeGen/MachineInstr.h"
} // namespace

namespace {
/// Where LLVM keeps the features that we name; the same for all its subtargets.
struct FeaturePlaces {
  explicit FeaturePlaces(const MCSubtargetInfo &STI);

  SmallVector<std::optional<unsigned>, 0> OfMarker, OfFeature;
};
} // namespace

FeaturePlaces::FeaturePlaces(const MCSubtargetInfo &STI) {
  auto Find = [&](StringRef Name) -> std::optional<unsigned> {
    ArrayRef<SubtargetFeatureKV> All = STI.getAllProcessorFeatures();
    const SubtargetFeatureKV *Found = lower_bound(All, Name);
    if (Found == All.end() || Found->Key != Name)
      return std::nullopt;
    return Found->Value;
  };
  for (const auto &Info : Chips)
    OfMarker.push_back(Find(Info.Marker));
  for (const auto &Info : Features)
    OfFeature.push_back(Find(Info.Name));
}

/// Whether the last mention of \p Name in the feature string turns it off.
static bool isTurnedOff(const MCSubtargetInfo &STI, StringRef Name) {
  bool Off = false;
  for (StringRef Setting : split(STI.getFeatureString(), ','))
    if (Setting.substr(1) == Name)
      Off = Setting.front() == '-';
  return Off;
}

static bool holds(Feature F, bool Listed, const MCSubtargetInfo &STI) {
  const Triple::OSType OS = STI.getTargetTriple().getOS();

  switch (F) {
  case Feature::HsaOS:
    return OS == Triple::AMDHSA;
  case Feature::AbsoluteOS:
    return OS == Triple::AMDPAL || OS == Triple::Mesa3D;
  case Feature::Xnack:
    return Listed && !isTurnedOff(STI, "xnack");
  case Feature::SramEcc:
    return Listed && !isTurnedOff(STI, "sramecc");
  default:
    return Listed;
  }
}

Processor::Processor(const MCSubtargetInfo &STI) : Class() {
  static const FeaturePlaces Places(STI);
  auto Listed = [&](std::optional<unsigned> Place) {
    return Place && STI.hasFeature(*Place);
  };
  for (auto [Index, Place] : enumerate(Places.OfMarker))
    if (Listed(Place))
      Class = static_cast<Chip>(Index);
  for (auto [Index, Place] : enumerate(Places.OfFeature))
    if (holds(static_cast<Feature>(Index), Listed(Place), STI))
      Features.insert(static_cast<Feature>(Index));
  if (has(Feature::ArchitectedFlatScratch) ||
      (has(Feature::FlatScratch) && has(Feature::Gfx9Insts)))
    Features.insert(Feature::ScratchInsts);
}

const ChipInfo &Processor::info() const {
  return Chips[static_cast<unsigned>(Class)];
}

ArrayRef<Node> Node::children() const {
  return {&Nodes[FirstChild], NumChildren};
}

ArrayRef<FeatureInfo> wavesel::featureTable() { return Features; }
ArrayRef<ChipInfo> wavesel::chipTable() { return Chips; }
ArrayRef<const char *> wavesel::assumptionNames() { return AssumptionNames; }
ArrayRef<const char *> wavesel::workaroundNames() { return WorkaroundNames; }
ArrayRef<const char *> wavesel::tuningNames() { return TuningNames; }
ArrayRef<const char *> wavesel::operandNames() { return OperandNames; }
ArrayRef<const char *> wavesel::fieldNames() { return FieldNames; }
ArrayRef<const char *> wavesel::wordNames() { return WordNames; }
ArrayRef<AccessOp> wavesel::accessOpTable() { return AccessOps; }
ArrayRef<InstructionInfo> wavesel::instructionTable() { return Instructions; }
ArrayRef<ImageShape> wavesel::imageShapeTable() { return ImageShapes; }
ArrayRef<ImageForm> wavesel::imageFormTable() { return ImageForms; }
ArrayRef<FlagInfo> wavesel::flagTable() { return Flags; }
ArrayRef<Rule> wavesel::ruleTable() { return Rules; }
const WaterfallLoop &wavesel::waterfallLoop() { return Waterfall; }
ArrayRef<uint16_t> wavesel::namedOpcodes() { return NamedOpcodes; }
uint64_t wavesel::builtFingerprint() { return Fingerprint; }

const ActionInfo &wavesel::actionInfo(Action A) {
  return Actions[static_cast<unsigned>(A)];
}

const FormInfo &wavesel::formInfo(Form F) {
  return Forms[static_cast<unsigned>(F)];
}

const AccessOp *wavesel::findAccessOp(unsigned Opcode, unsigned IntrinsicID) {
  auto KeyOf = [](const AccessOp &Op) {
    return std::pair(Op.IntrinsicID, Op.Opcode);
  };
  const std::pair Key(IntrinsicID, IntrinsicID ? 0 : Opcode);
  const AccessOp *Found = partition_point(
      AccessOps, [&](const AccessOp &Op) { return KeyOf(Op) < Key; });
  return Found != std::end(AccessOps) && KeyOf(*Found) == Key ? Found : nullptr;
}

const AccessOp *wavesel::findAccessOp(Unit On, Action Does, unsigned Bits) {
  const AccessOp *AnySize = nullptr;
  for (const AccessOp &Op : AccessOps) {
    if (Op.IntrinsicID || Op.On != On || Op.Does != Does)
      continue;
    if (Op.Bits == Bits)
      return &Op;
    if (!Op.Bits && !AnySize)
      AnySize = &Op;
  }
  return AnySize;
}

const InstructionInfo *wavesel::findInstruction(const Processor &P, Form Takes,
                                                Action Does, unsigned Bits,
                                                Variant Kind) {
  auto KeyOf = [](const InstructionInfo &I) {
    return std::tuple(I.Takes, I.Does, unsigned(I.Bits), I.Kind);
  };
  const std::tuple Key(Takes, Does, Bits, Kind);
  for (const InstructionInfo *I = partition_point(
           Instructions, [&](const auto &I) { return KeyOf(I) < Key; });
       I != std::end(Instructions) && KeyOf(*I) == Key; ++I)
    if (I->Where.holdsOn(P))
      return I;
  return nullptr;
}

std::optional<Placement> wavesel::findPlacement(Unit On, OperandName Name) {
  for (const AccessBankRow &Row : AccessBankRows)
    if (Row.On == On && is_contained(Row.Operands, Name))
      return Row.Where;
  return std::nullopt;
}

ArrayRef<BankRow> wavesel::findBankRows(unsigned Opcode, unsigned IntrinsicID) {
  auto KeyOf = [](const BankRowRange &R) {
    return std::pair(R.IntrinsicID, R.Opcode);
  };
  const std::pair Key(IntrinsicID, IntrinsicID ? 0 : Opcode);
  const BankRowRange *Found = partition_point(
      BankRowRanges, [&](const BankRowRange &R) { return KeyOf(R) < Key; });
  if (Found != std::end(BankRowRanges) && KeyOf(*Found) == Key)
    return {&BankRows[Found->First], Found->Size};
  return IntrinsicID ? ArrayRef(VectorRow) : ArrayRef<BankRow>();
}
