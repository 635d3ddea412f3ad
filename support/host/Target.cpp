//===- Target.cpp - The binding to LLVM's AMDGPU target -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/host/Target.h"
#include "td/Fingerprint.h"
#include "llvm-c/Core.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

Error wavesel::checkProcessor(const MCSubtargetInfo &STI, StringRef Chip) {
  if (Chip.empty() || STI.isCPUStringValid(Chip))
    return Error::success();
  return createStringError(
      "unknown chip '" + Chip +
      "'; 'llc -mtriple=amdgcn -mcpu=help' lists the chips");
}

static Error checkHost(const TargetSubtargetInfo &STI) {
  static const bool SameHost =
      hostFingerprint(STI, namedOpcodes()) == builtFingerprint();
  if (SameHost)
    return checkProcessor(STI, STI.getCPU());
  unsigned Major, Minor, Patch;
  LLVMGetVersion(&Major, &Minor, &Patch);
  return createStringError(
      "wavesel was built for LLVM " LLVM_VERSION_STRING
      ", and this LLVM %u.%u.%u numbers its AMDGPU instructions differently: "
      "rebuild wavesel against it",
      Major, Minor, Patch);
}

GCNTarget::GCNTarget(MachineFunction &MF, const Settings &Asked)
    : Asked(Asked), MF(MF), MRI(MF.getRegInfo()),
      TII(*MF.getSubtarget().getInstrInfo()),
      TRI(*MF.getSubtarget().getRegisterInfo()),
      RBI(*MF.getSubtarget().getRegBankInfo()), CPU(MF.getSubtarget()),
      Assumed(Asked.Assumed.value_or(CPU.info().Assumes)),
      HasRemarks(OptimizationRemarkEmitter::allowExtraAnalysis(MF.getFunction(),
                                                               "wavesel")),
      Sgpr(RBI.getRegBank(GCN::SGPRRegBankID)),
      Vgpr(RBI.getRegBank(GCN::VGPRRegBankID)),
      Vcc(RBI.getRegBank(GCN::VCCRegBankID)) {}

bool GCNTarget::covers(MachineFunction &MF) {
  if (!MF.getTarget().getTargetTriple().isAMDGCN() ||
      MF.getProperties().hasFailedISel())
    return false;
  Error Refusal = checkHost(MF.getSubtarget());
  if (!Refusal)
    return true;
  MF.getFunction().getContext().emitError(toString(std::move(Refusal)));
  // Later passes skip a function with this linkage.
  MF.getFunction().setLinkage(GlobalValue::AvailableExternallyLinkage);
  return false;
}

bool GCNTarget::isOptimized() const {
  return MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
         !MF.getFunction().hasOptNone();
}

bool GCNTarget::isVector(Register Reg) const {
  const RegisterBank *Bank = bankOf(Reg);
  return Bank && Bank != &Sgpr && Bank != &Vcc;
}

Register GCNTarget::createRegister(LLT Ty, const RegisterBank &Bank) const {
  return MRI.createVirtualRegister({&Bank, Ty});
}

Register GCNTarget::skipCopies(Register Reg) const {
  for (;;) {
    // A copy that reads exec keeps each lane's value as it leaves a loop.
    const MachineInstr &MI = *MRI.getVRegDef(Reg);
    if (!MI.isCopy() || MI.getNumOperands() != 2)
      return Reg;
    const Register Source = MI.getOperand(1).getReg();
    if (MRI.getType(Source) != MRI.getType(Reg) ||
        (bankOf(Source) != bankOf(Reg) && !(isSgpr(Source) && isVector(Reg))))
      return Reg;
    // A scalar boolean passes for a lane mask once it has a class.
    if (bankOf(Reg) == &Vcc && Source.isVirtual() &&
        MRI.getVRegDef(Source)->getOpcode() == TargetOpcode::G_TRUNC)
      return Reg;
    Reg = Source;
  }
}

const TargetRegisterClass *GCNTarget::laneMaskClass() const {
  return TRI.getRegClass(byWaveSize(GCN::SReg_32_XM0_XEXECRegClassID,
                                    GCN::SReg_64_XEXECRegClassID));
}

// After the generic opcodes come the pseudos and then the rest, each by name.
unsigned GCNTarget::findOpcode(StringRef Name) const {
  const auto Own =
      seq<unsigned>(TargetOpcode::GENERIC_OP_END + 1, TII.getNumOpcodes());
  for (const bool IsReal : {false, true}) {
    const auto Found = partition_point(Own, [&](unsigned Opcode) {
      return std::pair(!TII.get(Opcode).isPseudo(), TII.getName(Opcode)) <
             std::pair(IsReal, Name);
    });
    if (Found != Own.end() && TII.getName(*Found) == Name)
      return *Found;
  }
  return 0;
}

void GCNTarget::diagnose(const MachineInstr &MI, const Twine &Message) const {
  const Function &F = MF.getFunction();
  F.getContext().diagnose(
      DiagnosticInfoUnsupported(F, Message, MI.getDebugLoc()));
}

StringRef wavesel::processorName(const MCSubtargetInfo &STI) {
  return STI.getCPU().empty() ? "generic" : STI.getCPU();
}

bool wavesel::hasFlatScratch(const Processor &CPU) {
  return CPU.has(Feature::FlatScratch) ||
         CPU.has(Feature::ArchitectedFlatScratch);
}

unsigned wavesel::intrinsicOf(const MachineInstr &MI) {
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  return Call ? Call->getIntrinsicID() : 0;
}

bool wavesel::isOwnedAddressSpace(unsigned AddressSpace) {
  return is_contained<unsigned>(
      {AMDGPUAS::FLAT_ADDRESS, AMDGPUAS::GLOBAL_ADDRESS,
       AMDGPUAS::CONSTANT_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS_32BIT},
      AddressSpace);
}
