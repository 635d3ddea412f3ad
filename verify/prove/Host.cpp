//===- Host.cpp - What the prover asks of libLLVM -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Host.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/TargetParser.h"
#include <set>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

static const Target &amdgcn() {
  std::string Problem;
  return *TargetRegistry::lookupTarget(Triple("amdgcn--"), Problem);
}

namespace {
struct InstructionSet {
  InstructionSet() {
    Machine.reset(amdgcn().createTargetMachine(Triple("amdgcn--"), "gfx1030",
                                               "", {}, std::nullopt));
    LLVMContext Context;
    Module M("", Context);
    const TargetSubtargetInfo &STI =
        *Machine->getSubtargetImpl(*Function::Create(
            FunctionType::get(Type::getVoidTy(Context), /*isVarArg=*/false),
            Function::ExternalLinkage, "", M));
    Info = STI.getInstrInfo();
    const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
    auto IsVector = [&](MCPhysReg Reg) {
      return StringRef(TRI.getName(Reg)).drop_front().starts_with("GPR") &&
             TRI.getName(Reg)[0] != 'S';
    };
    for (const TargetRegisterClass *Class : TRI.regclasses())
      Slots.push_back(
          {unsigned(TRI.getRegSizeInBits(*Class)), none_of(*Class, IsVector)});
  }

  std::unique_ptr<TargetMachine> Machine;
  const TargetInstrInfo *Info;
  /// By register class.
  std::vector<OperandSlot> Slots;
};
} // namespace

static const InstructionSet &instructionSet() {
  static const InstructionSet Set;
  return Set;
}

StringRef prove::operandFlagName(unsigned Flag) {
  for (auto [Value, Name] :
       instructionSet().Info->getSerializableDirectMachineOperandTargetFlags())
    if (Value == Flag)
      return Name;
  return "";
}

OperandSlot prove::operandSlot(unsigned Opcode, unsigned Index) {
  const InstructionSet &Set = instructionSet();
  int Class = Set.Info->getOpRegClassID(describe(Opcode).operands()[Index]);
  return Class < 0 ? OperandSlot() : Set.Slots[Class];
}

/// Adds \p STI under each combination of the modes that -mattr sets.
static void addModes(std::vector<Setting> &Settings, MCSubtargetInfo &STI) {
  SmallVector<unsigned> Modes;
  for (const FeatureInfo &F : featureTable())
    for (const SubtargetFeatureKV &Known : STI.getAllProcessorFeatures())
      if (F.IsMode && StringRef(F.Name) == Known.Key)
        Modes.push_back(Known.Value);
  for (unsigned Choice : seq(1u << Modes.size())) {
    for (auto [Index, Mode] : enumerate(Modes))
      if (STI.hasFeature(Mode) != bool(Choice >> Index & 1))
        STI.ToggleFeature(Mode);
    Settings.push_back({Processor(STI), Hardware::forSubtarget(STI),
                        STI.getTargetTriple().getOS()});
    // The code generator always sets one of the two sizes.
    if (!Settings.back().Proc.has(Feature::Wave32))
      Settings.back().HW.WaveSize = 64;
  }
}

Expected<std::vector<Setting>> prove::allSettings(StringRef Name) {
  SmallVector<StringRef> Names;
  if (Name.empty()) {
    for (const ChipInfo &Class : chipTable())
      Names.push_back(Class.Processor);
    llvm::AMDGPU::fillValidArchListAMDGCN(Names);
  } else if (Error E = Hardware::forChip(Name).takeError()) {
    return E;
  } else {
    Names.push_back(Name);
  }

  std::vector<Setting> Settings;
  std::set<std::tuple<Chip, EnumSet<Feature>::Mask, Generation, bool, bool>>
      Seen;
  for (StringRef CPU : Names) {
    for (const char *TT :
         {"amdgcn-amd-amdhsa", "amdgcn-amd-amdpal", "amdgcn--"}) {
      std::unique_ptr<MCSubtargetInfo> STI(
          amdgcn().createMCSubtargetInfo(Triple(TT), CPU, ""));
      const Processor P(*STI);
      const Hardware HW = Hardware::forSubtarget(*STI);
      if (Seen.emplace(P.Class, P.Features.Bits, HW.Gen, HW.FlatIgnoresOffset,
                       HW.HasSystemCoherenceBit)
              .second)
        addModes(Settings, *STI);
    }
  }
  return Settings;
}
