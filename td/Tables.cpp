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
struct BankRow {
  Unit On;
  Placement Where;
  OperandList Operands;
};

#include "td/Tables.inc"
} // namespace

static bool hasFeature(const MCSubtargetInfo &STI, StringRef Name) {
  ArrayRef<SubtargetFeatureKV> All = STI.getAllProcessorFeatures();
  const SubtargetFeatureKV *Found = lower_bound(All, Name);
  return Found != All.end() && Found->Key == Name &&
         STI.hasFeature(Found->Value);
}

/// Whether the last mention of \p Name in the feature string turns it off.
static bool isTurnedOff(const MCSubtargetInfo &STI, StringRef Name) {
  bool Off = false;
  for (StringRef Setting : split(STI.getFeatureString(), ','))
    if (Setting.substr(1) == Name)
      Off = Setting.front() == '-';
  return Off;
}

static bool holds(Feature F, const MCSubtargetInfo &STI) {
  const Triple::OSType OS = STI.getTargetTriple().getOS();
  const bool Listed = hasFeature(STI, Features[static_cast<unsigned>(F)].Name);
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
  for (auto [Index, Info] : enumerate(Chips))
    if (hasFeature(STI, Info.Marker))
      Class = static_cast<Chip>(Index);
  for (unsigned Index = 0; Index != NumFeatures; ++Index)
    if (holds(static_cast<Feature>(Index), STI))
      Features.insert(static_cast<Feature>(Index));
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
ArrayRef<const char *> wavesel::operandNames() { return OperandNames; }
ArrayRef<const char *> wavesel::fieldNames() { return FieldNames; }
ArrayRef<const char *> wavesel::wordNames() { return WordNames; }
ArrayRef<AccessOp> wavesel::accessOpTable() { return AccessOps; }
ArrayRef<InstructionInfo> wavesel::instructionTable() { return Instructions; }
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
  for (const BankRow &Row : BankRows)
    if (Row.On == On && is_contained(Row.Operands, Name))
      return Row.Where;
  return std::nullopt;
}
