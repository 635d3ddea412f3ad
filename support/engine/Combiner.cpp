//===- Combiner.cpp - Running the Combine rules ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs the Combine rules of td/ in LLVM's Combiner.
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/Combiner.h"
#include "support/engine/Combiner.h"
#include "support/engine/Remarks.h"
#include "support/engine/RuleBuilder.h"
#include "support/engine/Statistics.h"
#include "support/mir/Types.h"
#include "support/mir/Uniformity.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/CombinerInfo.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// Makes the combiner visit each instruction once, and
/// again only when a rewrite has touched it.
struct SinglePass : CombinerInfo {
  SinglePass()
      : CombinerInfo(/*AllowIllegalOps=*/true, /*ShouldLegalizeIllegal=*/false,
                     /*LInfo=*/nullptr, /*OptEnabled=*/true, /*OptSize=*/false,
                     /*MinSize=*/false) {
    MaxIterations = 1;
    ObserverLvl = ObserverLevel::SinglePass;
  }
};

class RuleCombiner final : public Combiner {
public:
  RuleCombiner(const GCNTarget &T, Matcher &Rules, CombinerInfo &Info,
               bool IsEarly)
      : Combiner(T.MF, Info, /*TPC=*/nullptr, /*VT=*/nullptr), T(T),
        Rules(Rules), IsEarly(IsEarly) {}

  void setupGeneratedPerFunctionState(MachineFunction &) override {}
  bool tryCombineAll(MachineInstr &MI) const override;

private:
  bool tryUnnegateBranch(MachineInstr &Branch) const;
  bool tryShareTruncation(MachineInstr &Trunc) const;
  bool tryFoldReciprocal(MachineInstr &MI) const;
  bool tryDivideByConstant(MachineInstr &MI) const;
  bool makeExtending(MachineInstr &Load, unsigned Bits, bool IsSigned) const;
  bool tryExtendLoad(MachineInstr &Load) const;
  bool tryFoldExtension(MachineInstr &Extension) const;
  bool tryNarrowPhi(GPhi &Phi) const;
  bool tryNameKilledLanes(MachineInstr &Kill) const;
  bool tryReadZeros(MachineInstr &Move) const;
  bool tryRules(MachineInstr &MI) const;

  const GCNTarget &T;
  Matcher &Rules;
  const bool IsEarly;
  /// Without their preferences some rules undo each other. And the generator's
  /// search for cycles does not see the rewrites of this file.
  mutable size_t Budget = T.Asked.IgnoresPreferences
                              ? T.MF.getInstructionCount() / 4 + 8
                              : T.MF.getInstructionCount() * 16;
};
} // namespace

/// Swaps the targets of a branch on a negation. LLVM negates conditions to fall
/// through, which block placement achieves later at no cost.
bool RuleCombiner::tryUnnegateBranch(MachineInstr &Branch) const {
  using namespace MIPatternMatch;
  Register Condition;
  MachineInstr *Jump = Branch.getNextNode();
  if (!Jump || Jump->getOpcode() != TargetOpcode::G_BR ||
      MRI.getType(Branch.getOperand(0).getReg()) != LLT::scalar(1) ||
      !mi_match(Branch.getOperand(0).getReg(), MRI, m_Not(m_Reg(Condition))))
    return false;
  Observer.changingInstr(Branch);
  MachineBasicBlock *Taken = Branch.getOperand(1).getMBB();
  Branch.getOperand(0).setReg(Condition);
  Branch.getOperand(1).setMBB(Jump->getOperand(0).getMBB());
  Jump->getOperand(0).setMBB(Taken);
  Observer.changedInstr(Branch);
  return true;
}

/// Moves a truncation next to its source, in place of all like it. A source
/// that is only truncated then has one use, and is narrowed where it stands.
bool RuleCombiner::tryShareTruncation(MachineInstr &Trunc) const {
  const auto [Result, ResultTy, Source, SourceTy] = Trunc.getFirst2RegLLTs();
  MachineInstr &Def = *MRI.getVRegDef(Source);
  if (SourceTy != LLT::scalar(64) || ResultTy != LLT::scalar(32) ||
      !is_contained<unsigned>({TargetOpcode::G_ADD, TargetOpcode::G_SUB,
                               TargetOpcode::G_MUL, TargetOpcode::G_SHL},
                              Def.getOpcode()))
    return false;
  MachineBasicBlock &MBB = *Def.getParent();
  auto Next = next_nodbg(MachineBasicBlock::iterator(Def), MBB.end());
  if (Next == Trunc.getIterator())
    return false;
  if (Next == MBB.end() || Next->getOpcode() != TargetOpcode::G_TRUNC ||
      Next->getOperand(1).getReg() != Source ||
      MRI.getType(Next->getOperand(0).getReg()) != ResultTy) {
    B.setInsertPt(MBB, Next);
    B.setDebugLoc(Def.getDebugLoc());
    Next = B.buildTrunc(ResultTy, Source).getInstr();
  }
  CombinerHelper(Observer, B, IsEarly)
      .replaceSingleDefInstWithReg(Trunc, Next->getOperand(0).getReg());
  return true;
}

/// LLVM's expansion of a division leaves reciprocals of constants for
/// SelectionDAG to fold. The instruction flushes denormals, so those stay.
bool RuleCombiner::tryFoldReciprocal(MachineInstr &MI) const {
  const ConstantFP *Divisor =
      getConstantFPVRegVal(MI.getOperand(2).getReg(), MRI);
  if (!Divisor || MF.getFunction().hasFnAttribute(Attribute::StrictFP))
    return false;
  const APFloat &Value = Divisor->getValueAPF();
  const APFloat Reciprocal = APFloat::getOne(Value.getSemantics()) / Value;
  if (!Value.isNormal() || !Reciprocal.isNormal())
    return false;
  B.setInstrAndDebugLoc(MI);
  B.buildFConstant(MI.getOperand(0).getReg(), Reciprocal);
  MI.eraseFromParent();
  return true;
}

/// LLVM's combiner leaves this where it doubts that the product is legal.
bool RuleCombiner::tryDivideByConstant(MachineInstr &MI) const {
  const std::optional<APInt> Divisor =
      getIConstantVRegVal(MI.getOperand(2).getReg(), MRI);
  if (!IsEarly || !Divisor || Divisor->getBitWidth() != 64 ||
      Divisor->isZero() || MI.getFlag(MachineInstr::IsExact))
    return false;
  B.setInstrAndDebugLoc(MI);
  CombinerHelper(Observer, B, IsEarly).applySDivOrSRemByConst(MI);
  return true;
}

/// Gives a meaning to the upper bits of \p Load, if it is a vector load of \p
/// Bits that leaves them undefined. The instruction fills them anyway.
bool RuleCombiner::makeExtending(MachineInstr &Load, unsigned Bits,
                                 bool IsSigned) const {
  const auto *Plain = dyn_cast<GLoad>(&Load);
  if (!Plain || MRI.getType(Plain->getDstReg()) != S32 ||
      Plain->getMemSizeInBits() != Bits || Rules.isScalar(Plain->getDstReg()))
    return false;
  Observer.changingInstr(Load);
  Load.setDesc(T.TII.get(IsSigned ? TargetOpcode::G_SEXTLOAD
                                  : TargetOpcode::G_ZEXTLOAD));
  Observer.changedInstr(Load);
  return true;
}

static bool feeds(const MachineInstr &MI, ArrayRef<unsigned> Opcodes) {
  return any_of(MI.getMF()->getRegInfo().use_nodbg_instructions(
                    MI.getOperand(0).getReg()),
                [&](const MachineInstr &User) {
                  return is_contained(Opcodes, User.getOpcode());
                });
}

/// Spares the masks with which the legalizer extends a byte or a half. A half
/// that is truncated may still be loaded into half of a register.
bool RuleCombiner::tryExtendLoad(MachineInstr &Load) const {
  using namespace TargetOpcode;
  const bool IsTruncated = feeds(Load, {G_TRUNC});
  const bool IsMasked =
      any_of(MRI.use_nodbg_instructions(Load.getOperand(0).getReg()),
             [&](const MachineInstr &User) {
               return isa<GTrunc>(User) && feeds(User, {G_AND});
             });
  const bool IsSigned =
      feeds(Load, {G_SEXT_INREG}) && !feeds(Load, {G_AND}) && !IsMasked;
  return (IsTruncated || feeds(Load, {G_AND, G_OR, G_XOR})) &&
         !cast<GLoad>(Load).isAtomic() &&
         (makeExtending(Load, 8, IsSigned) ||
          (!IsTruncated && makeExtending(Load, 16, IsSigned)));
}

/// LLVM moves the extension of a phi up to its inputs. There it would wait for
/// a masked load, which can as well extend its half itself.
bool RuleCombiner::tryFoldExtension(MachineInstr &Extension) const {
  using namespace MIPatternMatch;
  const auto [Result, Ty, Half, HalfTy] = Extension.getFirst2RegLLTs();
  MachineInstr *Load;
  if (Ty != S32 || HalfTy != S16 ||
      !mi_match(Half, MRI, m_GTrunc(m_MInstr(Load))) || !isa<GLoad>(Load) ||
      cast<GLoad>(Load)->isAtomic() ||
      !makeExtending(*Load, 16, isa<GSext>(Extension)))
    return false;
  CombinerHelper(Observer, B, IsEarly)
      .replaceSingleDefInstWithReg(Extension, Load->getOperand(0).getReg());
  return true;
}

/// No load extends to 64 bits, so that extension goes down behind the phi. The
/// loads are divergent, and so the new phi is known to be.
bool RuleCombiner::tryNarrowPhi(GPhi &Phi) const {
  const Register Result = Phi.getReg(0);
  // The checker pairs the phis of a loop only if they keep their width.
  if (MRI.getType(Result) != S64 ||
      Rules.uniformity()->headsLoop(*Phi.getParent()))
    return false;
  auto ExtendsLoad = [&](Register Input) {
    const auto *Extension = dyn_cast<GSext>(MRI.getVRegDef(Input));
    return Extension && MRI.getType(Extension->getSrcReg()) == S32 &&
           isa<GAnyLoad>(MRI.getVRegDef(Extension->getSrcReg())) &&
           !Rules.isScalar(Extension->getSrcReg());
  };
  const auto Inputs =
      map_range(seq(Phi.getNumIncomingValues()),
                [&](unsigned N) { return Phi.getIncomingValue(N); });
  if (none_of(Inputs, ExtendsLoad) || !all_of(Inputs, [&](Register Input) {
        const std::optional<APInt> Constant = getIConstantVRegVal(Input, MRI);
        return Constant ? Constant->isSignedIntN(32)
                        : ExtendsLoad(Input) && MRI.hasOneNonDBGUser(Input);
      }))
    return false;
  B.setDebugLoc(Phi.getDebugLoc());
  SmallVector<Register> Narrow;
  for (const Register Input : Inputs) {
    MachineInstr &Def = *MRI.getVRegDef(Input);
    B.setInstr(Def);
    Narrow.push_back(
        isa<GSext>(Def)
            ? cast<GSext>(Def).getSrcReg()
            : B.buildConstant(S32, getIConstantFromReg(Input, MRI).trunc(32))
                  .getReg(0));
  }
  B.setInstr(Phi);
  const auto New = B.buildInstr(TargetOpcode::G_PHI, {S32}, {});
  for (auto [Index, Input] : enumerate(Narrow))
    New.addUse(Input).addMBB(Phi.getIncomingBlock(Index));
  B.setInsertPt(*Phi.getParent(), Phi.getParent()->getFirstNonPHI());
  B.buildSExt(Result, New);
  Phi.eraseFromParent();
  return true;
}

/// A kill takes the lanes that go on, and is shorter given those that do not.
/// That is not so of a condition in SCC, whose negation a rule would undo.
bool RuleCombiner::tryNameKilledLanes(MachineInstr &Kill) const {
  MachineOperand &Stays = Kill.getOperand(1);
  auto *Compare = dyn_cast<GAnyCmp>(MRI.getVRegDef(Stays.getReg()));
  if (!Compare || !MRI.hasOneNonDBGUse(Stays.getReg()) ||
      (isa<GICmp>(Compare) && Rules.isScalar(Stays.getReg())))
    return false;
  B.setInstrAndDebugLoc(Kill);
  const auto Goes =
      B.buildInstr(Compare->getOpcode(), {S1},
                   {CmpInst::getInversePredicate(Compare->getCond()),
                    Compare->getLHSReg(), Compare->getRHSReg()});
  Observer.changingInstr(Kill);
  Stays.setReg(B.buildNot(S1, Goes).getReg(0));
  Observer.changedInstr(Kill);
  return true;
}

/// Where lanes without a source are left undefined, they may as well read zero.
/// Only then can the instruction that uses the value move it itself.
bool RuleCombiner::tryReadZeros(MachineInstr &Move) const {
  enum { Old = 2, Rows = 5, Banks, ReadsZero };
  if (Move.getOperand(ReadsZero).getImm() ||
      (Move.getOperand(Rows).getImm() & Move.getOperand(Banks).getImm()) !=
          15 ||
      !getOpcodeDef<GImplicitDef>(Move.getOperand(Old).getReg(), MRI))
    return false;
  Observer.changingInstr(Move);
  // The translator writes a true immediate as all ones.
  Move.getOperand(ReadsZero).setImm(-1);
  Observer.changedInstr(Move);
  return true;
}

bool RuleCombiner::tryRules(MachineInstr &MI) const {
  Rules.focus(MI);
  std::optional<Match> M = Rules.find(Stage::Combine);
  if (!M || !Budget)
    return false;
  --Budget;
  remarkCombine(MI, M->Of->Name, T);
  B.setInstrAndDebugLoc(MI);
  RuleBuilder(T, Rules, B, /*AssignBanks=*/false)
      .define(MI.getOperand(0).getReg(), *M);
  MI.eraseFromParent();
  countRule(T, M->Of->Name);
  return true;
}

bool RuleCombiner::tryCombineAll(MachineInstr &MI) const {
  switch (MI.getOpcode()) {
  case TargetOpcode::COPY:
    return MI.getNumOperands() == 2 &&
           CombinerHelper(Observer, B, IsEarly).tryCombineCopy(MI);
  case TargetOpcode::G_BRCOND:
    return !IsEarly && tryUnnegateBranch(MI);
  case TargetOpcode::G_INTRINSIC:
    return intrinsicOf(MI) == Intrinsic::amdgcn_rcp ? tryFoldReciprocal(MI)
                                                    : !IsEarly && tryRules(MI);
  case TargetOpcode::G_INTRINSIC_CONVERGENT:
    return intrinsicOf(MI) == Intrinsic::amdgcn_update_dpp && tryReadZeros(MI);
  case TargetOpcode::G_INTRINSIC_W_SIDE_EFFECTS:
    return !IsEarly && intrinsicOf(MI) == Intrinsic::amdgcn_kill &&
           tryNameKilledLanes(MI);
  case TargetOpcode::G_LOAD:
    return !IsEarly && tryExtendLoad(MI);
  case TargetOpcode::G_SEXT:
  case TargetOpcode::G_ZEXT:
    return !IsEarly && (tryFoldExtension(MI) || tryRules(MI));
  case TargetOpcode::G_PHI:
    return !IsEarly && tryNarrowPhi(cast<GPhi>(MI));
  case TargetOpcode::G_SDIV:
  case TargetOpcode::G_SREM:
    return tryDivideByConstant(MI);
  case TargetOpcode::G_TRUNC:
    return tryShareTruncation(MI) || tryRules(MI);
  case TargetOpcode::G_SELECT:
    // The legalizer would widen a choice of halves, or take a pair apart.
    return (!IsEarly ||
            (MRI.getType(MI.getOperand(0).getReg()).getScalarType() == S16 &&
             isa<GFCmp>(MRI.getVRegDef(MI.getOperand(1).getReg())))) &&
           tryRules(MI);
  case TargetOpcode::G_AND:
  case TargetOpcode::G_ASHR:
  case TargetOpcode::G_MUL:
  case TargetOpcode::G_SEXT_INREG:
  case TargetOpcode::G_SITOFP:
  case TargetOpcode::G_UITOFP:
    return tryRules(MI);
  default:
    return !IsEarly && tryRules(MI);
  }
}

bool wavesel::combine(const GCNTarget &T, Matcher &Rules, bool IsEarly) {
  SinglePass Info;
  return RuleCombiner(T, Rules, Info, IsEarly).combineMachineInstrs();
}
