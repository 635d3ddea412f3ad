//===- Control.cpp - Branches, calls, barriers and modes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

/// Every access completes at once and there are no caches, so these do nothing.
static bool onlyAffectsTiming(StringRef Name) {
  static constexpr StringLiteral Prefixes[] = {
      "S_NOP",        "V_NOP",          "S_WAITCNT",     "S_CLAUSE",
      "S_SLEEP",      "S_SETPRIO",      "S_WAKEUP",      "S_INST_PREFETCH",
      "S_DCACHE_",    "S_ICACHE_INV",   "S_GL1_INV",     "BUFFER_GL",
      "BUFFER_WBINV", "S_INCPERFLEVEL", "S_DECPERFLEVEL"};
  return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
}

static uint64_t vcc(const Wave &W) {
  return W.readMask(Operand::scalar(sreg::Vcc));
}

static Action bindBranch(const DecodedInst &I) {
  using Condition = bool (*)(const Wave &);
  Condition IsTaken =
      StringSwitch<Condition>(I.Mnemonic)
          .Case("S_BRANCH", [](const Wave &) { return true; })
          .Case("S_CBRANCH_SCC0", [](const Wave &W) { return !W.Scc; })
          .Case("S_CBRANCH_SCC1", [](const Wave &W) { return W.Scc; })
          .Case("S_CBRANCH_VCCZ", [](const Wave &W) { return vcc(W) == 0; })
          .Case("S_CBRANCH_VCCNZ", [](const Wave &W) { return vcc(W) != 0; })
          .Case("S_CBRANCH_EXECZ", [](const Wave &W) { return W.exec() == 0; })
          .Case("S_CBRANCH_EXECNZ", [](const Wave &W) { return W.exec() != 0; })
          .Default(nullptr);
  if (!IsTaken)
    return nullptr;
  return [&I, IsTaken](Wave &W) {
    if (IsTaken(W))
      W.Pc += 4 * SignExtend64<16>(I.Operands[0].Value);
  };
}

/// s_getreg and s_setreg name a field: register, first bit, and width less one.
static Action bindHardwareRegister(const DecodedInst &I, const Hardware &HW) {
  constexpr unsigned ModeId = 1, AperturesId = 15, FlatScratchId = 20;
  uint64_t Field = I.Operands[1].Value;
  unsigned Id = Field & 63, Low = Field >> 6 & 31;
  uint32_t Mask = maskTrailingOnes<uint32_t>((Field >> 11 & 31) + 1) << Low;
  bool Reads = I.Mnemonic == "S_GETREG_B32";
  if (Id == AperturesId && Reads)
    return [=, &I](Wave &W) {
      uint32_t Both = W.Scalars[sreg::SharedBase + 1] |
                      W.Scalars[sreg::PrivateBase + 1] >> 16;
      W.write(I.Operands[0], 32, (Both & Mask) >> Low);
    };
  if (Id != ModeId && !(Id - FlatScratchId < 2 && HW.Gen == Generation::Gfx10))
    return nullptr;
  return [=, &I](Wave &W) {
    uint32_t &Register =
        Id == ModeId ? W.Mode
                     : W.Scalars[sreg::FlatScratch + Id - FlatScratchId];
    if (Reads)
      W.write(I.Operands[0], 32, (Register & Mask) >> Low);
    else
      Register = (Register & ~Mask) | (W.read(I.Operands[0], 32) << Low & Mask);
  };
}

static void setIndex(Wave &W, const Operand &Index) {
  W.Scalars[sreg::M0] = (W.Scalars[sreg::M0] & ~0xffu) | W.read(Index, 8);
}

Action run::bindControl(const DecodedInst &I, const Hardware &HW) {
  StringRef Name = I.Mnemonic;
  ArrayRef<Operand> Ops = I.Operands;
  if (onlyAffectsTiming(Name))
    return [](Wave &) {};
  if (Name == "S_ENDPGM")
    return [](Wave &W) { W.Now = Wave::State::Ended; };
  if (Name == "S_BARRIER")
    return [](Wave &W) { W.Now = Wave::State::AtBarrier; };
  if (Name == "S_TRAP" || Name == "S_CODE_END" || Name == "V_ILLEGAL")
    return [](Wave &W) { W.stop(RunStatus::Fault, {}, "the kernel trapped"); };

  if (Name == "S_GETPC_B64")
    return [Ops](Wave &W) { W.write(Ops[0], 64, W.Pc); };
  if (Name == "S_SETPC_B64")
    return [Ops](Wave &W) { W.Pc = W.read(Ops[0], 64); };
  if (Name == "S_SWAPPC_B64")
    return [Ops](Wave &W) {
      W.write(Ops[0], 64, std::exchange(W.Pc, W.read(Ops[1], 64)));
    };
  if (Name == "S_CALL_B64")
    return [Ops](Wave &W) {
      W.write(Ops[0], 64, W.Pc);
      W.Pc += 4 * SignExtend64<16>(Ops[1].Value);
    };

  if (Name == "S_ROUND_MODE" || Name == "S_DENORM_MODE")
    return [Ops, Low = Name == "S_ROUND_MODE" ? 0 : 4](Wave &W) {
      W.Mode = (W.Mode & ~(15u << Low)) | W.read(Ops[0], 4) << Low;
    };
  if (Name == "S_GETREG_B32" || Name.starts_with("S_SETREG_"))
    return bindHardwareRegister(I, HW);
  if (Name == "S_SET_GPR_IDX_ON")
    return [Ops](Wave &W) {
      setIndex(W, Ops[0]);
      W.IndexedOperands = W.read(Ops[1], 4);
    };
  if (Name == "S_SET_GPR_IDX_IDX")
    return [Ops](Wave &W) { setIndex(W, Ops[0]); };
  if (Name == "S_SET_GPR_IDX_OFF")
    return [](Wave &W) { W.IndexedOperands = 0; };
  return bindBranch(I);
}
