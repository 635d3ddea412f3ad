//===- HostNames.cpp - Numbers from libLLVM -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "td/gen/HostNames.h"
#include "td/Fingerprint.h"
#include "llvm-c/Target.h"
#include "llvm/CodeGen/RegisterBank.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

HostNames::HostNames() : M("host", Context) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  const Triple TT("amdgcn-amd-amdhsa");
  std::string Error;
  TM.reset(TargetRegistry::lookupTarget(TT, Error)->createTargetMachine(
      TT, "gfx900", "", {}, {}));
  STI = TM->getSubtargetImpl(
      *Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                        GlobalValue::ExternalLinkage, "f", M));
  const TargetInstrInfo &TII = *STI->getInstrInfo();
  for (unsigned Opcode = 0; Opcode != TII.getNumOpcodes(); ++Opcode)
    Opcodes[TII.getName(Opcode)] = Opcode;
}

[[noreturn]] static void unknown(const Record *User, StringRef Name) {
  PrintFatalError(User, "LLVM's AMDGPU target has no '" + Name + "'");
}

unsigned HostNames::opcode(const Record *User, StringRef Name) {
  auto Found = Opcodes.find(Name);
  if (Found == Opcodes.end())
    unknown(User, Name);
  Used.insert(Found->second);
  return Found->second;
}

unsigned HostNames::number(const Record *User, StringRef Name) {
  if (!Name.contains('.'))
    return opcode(User, Name);
  const Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Name);
  if (!ID || Intrinsic::getBaseName(ID) != Name)
    PrintFatalError(User, "LLVM has no intrinsic '" + Name + "'");
  return ID;
}

bool HostNames::readsScc(unsigned Opcode) const {
  return any_of(describe(Opcode).implicit_uses(), [&](MCPhysReg Reg) {
    return StringRef(STI->getRegisterInfo()->getName(Reg)) == "SCC";
  });
}

template <typename Flag>
static unsigned findFlag(ArrayRef<std::pair<Flag, const char *>> Flags,
                         const Record *User, StringRef Name) {
  for (auto [Value, FlagName] : Flags)
    if (Name == FlagName)
      return Value;
  unknown(User, Name);
}

unsigned HostNames::operandFlag(const Record *User, StringRef Name) const {
  return findFlag(
      STI->getInstrInfo()->getSerializableDirectMachineOperandTargetFlags(),
      User, Name);
}

void HostNames::checkFeature(const Record *User, StringRef Name) const {
  if (!Name.empty() && none_of(STI->getAllProcessorFeatures(),
                               [&](const auto &F) { return F.Key == Name; }))
    unknown(User, Name);
}

const MCInstrDesc &HostNames::describe(unsigned Opcode) const {
  return STI->getInstrInfo()->get(Opcode);
}

void HostNames::emitNames(const Record *Host, raw_ostream &OS) {
  const TargetRegisterInfo &TRI = *STI->getRegisterInfo();
  const RegisterBankInfo &RBI = *STI->getRegBankInfo();
  auto Emit = [&](StringRef List, StringRef Suffix, auto NumberOf) {
    for (StringRef Name : Host->getValueAsListOfStrings(List)) {
      std::string Id = Name.str();
      if (Name.consume_front("amdgpu-")) {
        Id = Name.upper();
        replace(Id, '-', '_');
      }
      OS << "constexpr unsigned " << Id << Suffix << " = " << NumberOf(Name)
         << ";\n";
    }
  };
  auto Among = [&](unsigned First, unsigned End, auto NameOf) {
    return [=](StringRef Name) {
      for (unsigned Number = First; Number != End; ++Number)
        if (Name == NameOf(Number))
          return Number;
      unknown(Host, Name);
    };
  };

  OS << "namespace GCN {\n";
  Emit("Opcodes", "", [&](StringRef Name) { return opcode(Host, Name); });
  Emit("Registers", "",
       Among(1, TRI.getNumRegs(), [&](unsigned R) { return TRI.getName(R); }));
  Emit("SubRegisters", "", Among(1, TRI.getNumSubRegIndices(), [&](unsigned I) {
         return TRI.getSubRegIndexName(I);
       }));
  Emit("RegisterClasses", "RegClassID",
       Among(0, TRI.getNumRegClasses(), [&](unsigned ID) {
         return TRI.getRegClassName(TRI.getRegClass(ID));
       }));
  Emit("Banks", "RegBankID", Among(0, RBI.getNumRegBanks(), [&](unsigned ID) {
         return RBI.getRegBank(ID).getName();
       }));
  Emit("OperandFlags", "_FLAG", [&](StringRef Name) {
    return operandFlag(Host, ("amdgpu-" + Name).str());
  });
  Emit("MemoryFlags", "_FLAG", [&](StringRef Name) {
    return findFlag(
        STI->getInstrInfo()->getSerializableMachineMemOperandTargetFlags(),
        Host, ("amdgpu-" + Name).str());
  });
  for (const Record *Kind : Host->getValueAsListOfDefs("Kinds")) {
    uint64_t Bits = ~uint64_t(0);
    for (StringRef Name : Kind->getValueAsListOfStrings("With"))
      Bits &= describe(opcode(Kind, Name)).TSFlags;
    for (StringRef Name : Kind->getValueAsListOfStrings("Without"))
      Bits &= ~describe(opcode(Kind, Name)).TSFlags;
    if (!has_single_bit(Bits))
      PrintFatalError(Kind, "no single flag tells these opcodes apart");
    OS << "constexpr uint64_t " << Kind->getValueAsString("Name")
       << "_KIND = " << Bits << "ull;\n";
  }
  OS << "} // namespace GCN\n";
}

void HostNames::emitFingerprint(raw_ostream &OS) const {
  const std::vector<uint16_t> List(Used.begin(), Used.end());
  OS << "constexpr uint16_t NamedOpcodes[] = {";
  interleaveComma(List, OS);
  OS << "};\nconstexpr uint64_t Fingerprint = " << hostFingerprint(*STI, List)
     << "ull;\n";
}
