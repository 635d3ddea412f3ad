//===- Main.cpp - Lists the roles of all operands -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// libLLVM hides the AMDGPU target's table of operand names, so this program is
// linked with the target's static library, and prints the table.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

using namespace llvm;

namespace llvm::AMDGPU {
enum class OpName : uint8_t;
OpName getOperandIdxName(uint16_t Opcode, int16_t Index);
} // namespace llvm::AMDGPU

static Error print(raw_ostream &OS) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  std::string Problem;
  const std::unique_ptr<MCInstrInfo> Info(
      TargetRegistry::lookupTarget(Triple("amdgcn--"), Problem)
          ->createMCInstrInfo());
  StringMap<unsigned> Opcodes;
  for (unsigned Opcode : seq(Info->getNumOpcodes()))
    Opcodes[Info->getName(Opcode)] = Opcode;

  static constexpr std::tuple<StringLiteral, StringLiteral, unsigned>
      Examples[] = {
#define ROLE(Name, Opcode, Index) {#Name, Opcode, Index},
#define ALIAS ROLE
#include "verify/isa/Roles.def"
      };
  std::map<AMDGPU::OpName, StringRef> Roles;
  for (auto [Role, Name, Index] : Examples) {
    const unsigned Opcode = Opcodes.lookup(Name);
    if (!Opcode || Index >= Info->get(Opcode).getNumOperands() ||
        !Roles.emplace(AMDGPU::getOperandIdxName(Opcode, Index), Role).second)
      return createStringError("this LLVM has no distinct operand " +
                               Twine(Index) + " of " + Name);
  }

  // Opcodes with the same roles share them.
  StringMap<unsigned> Starts;
  unsigned Count = 0;
  std::string Index;
  OS << "constexpr Role AllRoles[] = {\n";
  for (unsigned Opcode : seq(Info->getNumOpcodes())) {
    std::string Row;
    const unsigned Size = Info->get(Opcode).getNumOperands();
    for (unsigned Operand : seq(Size)) {
      const auto Found = Roles.find(AMDGPU::getOperandIdxName(Opcode, Operand));
      Row += ("Role::" + (Found == Roles.end() ? "Other" : Found->second) + ",")
                 .str();
    }
    const auto [Start, IsNew] = Starts.try_emplace(Row, Count);
    if (IsNew) {
      OS << Row << '\n';
      Count += Size;
    }
    Index += utostr(Start->second) + ",\n";
  }
  OS << "};\nconstexpr uint16_t FirstRole[] = {\n" << Index << "};\n";
  return Error::success();
}

int main(int Argc, char **Argv) {
  ExitOnError("error: ")(writeToOutput(Argc == 2 ? Argv[1] : "-", print));
  return 0;
}
