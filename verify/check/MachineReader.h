//===- MachineReader.h - Selected code, as one lane runs it -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Selected machine IR becomes terms over the source's variables: a load gives
// the variables of the source load that it is matched with, and a phi those of
// a source phi with the same incoming values. At a loop header that is the
// hypothesis of an induction, which the back edges must then confirm.
//
// A VGPR follows the lane's path through the function. An SGPR follows the
// wave's, which also runs the regions and loop trips that the lane sits out.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_MACHINEREADER_H
#define WAVESEL_VERIFY_CHECK_MACHINEREADER_H

#include "verify/check/AccessMatcher.h"
#include "verify/check/Grounds.h"
#include "verify/check/Layout.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include <set>

namespace wavesel {

struct MachineValue {
  /// The register's bits; for a lane mask, absent.
  Term Word;
  /// The lane's bit of a lane mask.
  Term Bit;
  /// A block outside whose active lanes the mask is zero.
  Layout::BlockRef ZeroOutside = nullptr;
  /// The mask is all of that block's exec.
  bool IsExec = false;
};

/// A guess that a dword of a machine phi, or its lane bit, is part of a source
/// phi: (machine register, dword, source register, low bit, extension).
using PhiGuess = std::array<unsigned, 5>;

class MachineReader {
public:
  using BlockRef = Layout::BlockRef;

  /// With \p SharesRegisters, a virtual register that is in both programs is
  /// taken as a hint. \p Refuted holds the guesses that failed before.
  MachineReader(SourceFunction &Source, const llvm::MachineFunction &MF,
                const Layout &Blocks, Prover &Proofs, bool SharesRegisters,
                std::set<PhiGuess> &Refuted);

  /// Gives nothing if a guess about a loop failed; a new reader then does
  /// without it.
  std::optional<std::vector<Finding>> run();

private:
  // MachineReader.cpp: registers, branches and calls.
  void readBlock();
  void readBranches(BlockRef MBB);
  void readHandover(const llvm::MachineInstr &MI);
  void proveObligations();
  void reportGuesses(Grounds &Basis);
  /// No access from \p From on is proved.
  void doubt(BlockRef From, const Judgement &Why);
  void rejectBlock(const llvm::Twine &Reason);
  Finding &report(const llvm::MachineInstr *Generic,
                  const llvm::MachineInstr &MI, Judgement J);
  static const Opcode &rowOf(const llvm::MachineInstr &MI) {
    return Opcode::get(MI.getOpcode());
  }
  bool isScalar(llvm::Register Reg) const;
  bool isExec(const llvm::MachineOperand &Operand) const;
  bool isSCC(const llvm::MachineOperand &Operand) const;
  unsigned widthOf(const llvm::MachineOperand &Operand) const;
  /// \p Operand as an instruction in machine block \p At reads it.
  MachineValue read(const llvm::MachineOperand &Operand, BlockRef At,
                    unsigned Width = 32);
  MachineValue readPhysical(llvm::Register Reg);
  Term symbolic(const llvm::MachineOperand &Operand);
  Term wordOf(const MachineValue &Value);
  Term word(const llvm::MachineOperand &Operand, unsigned Width = 32) {
    return wordOf(read(Operand, Current, Width));
  }
  Term word(const llvm::MachineInstr &MI, Role R) {
    return word(MI.getOperand(*rowOf(MI).indexOf(R)));
  }
  void write(const llvm::MachineOperand &Def, MachineValue Value);
  void pairByRegister(llvm::Register Reg, MachineValue &Value);
  Term garbage(unsigned Width);
  Term unknown(const llvm::Twine &Why, unsigned Width);

  // MachineValues.cpp: instructions.
  void execute(const llvm::MachineInstr &MI);
  /// Counts a fence, barrier or call.
  void passBarrier(const llvm::MachineInstr &MI);
  bool executeMove(const llvm::MachineInstr &MI);
  bool executeAlu(const llvm::MachineInstr &MI);
  bool executeIndexedRead(const llvm::MachineInstr &MI);
  bool executeIndexedWrite(const llvm::MachineInstr &MI);
  bool executeModeAccess(const llvm::MachineInstr &MI);
  bool executeAddress(const llvm::MachineInstr &MI);
  Term firstLane(const Term &Value);

  // MachineAccesses.cpp.
  bool executeAccess(const llvm::MachineInstr &MI);
  Term executeElement(const llvm::MachineInstr &MI, MemoryOperands Operands,
                      const AccessElement &Element);
  MemoryOperands addressOperands(const llvm::MachineInstr &MI);
  bool executeCommand(const llvm::MachineInstr &MI);
  void executeLocalCopy(MachineAccess Global, const MemoryOperands &Operands);

  // MachineOpaque.cpp: functions that are not spelled out.
  Term shared(llvm::StringRef Function, unsigned Width,
              llvm::ArrayRef<Term> Operands, bool IsUniform);
  std::string acrossLanes(llvm::StringRef Function) const {
    return laneFunction(Function, *Block->MBB, Kills);
  }
  void passKill();
  bool executeAcrossLanes(const llvm::MachineInstr &MI);
  void executeRowSwap(const llvm::MachineInstr &MI);
  bool executeMatrixProduct(const llvm::MachineInstr &MI);
  /// Makes \p Source that of the lane which DPP chooses, and gives whether the
  /// result is written. If not, it is \p Kept.
  Term throughDpp(const llvm::MachineInstr &MI, Term &Source, Term &Kept);
  bool executeImage(const llvm::MachineInstr &MI);
  void executeOpaque(const llvm::MachineInstr &MI);

  // Shaders.cpp.
  bool executeShaderInput(const llvm::MachineInstr &MI);
  bool executeShaderOutput(const llvm::MachineInstr &MI);
  /// The source's next output, if it is \p Action. It must then have \p Values.
  const Output *matchOutput(const llvm::MachineInstr &MI,
                            llvm::StringRef Action, llvm::ArrayRef<Term> Values,
                            llvm::StringRef Reason);

  // MachineMasks.cpp: lane masks, exec and waterfall loops.
  void findMasks();
  bool writesMask(const llvm::MachineInstr &MI,
                  const llvm::MachineOperand &Def) const;
  const AluOp *maskOperation(const llvm::MachineInstr &MI) const;
  bool executeMask(const llvm::MachineInstr &MI);
  bool executeWaterfall(const llvm::MachineInstr &MI);
  void enableChosenLanes(const llvm::MachineInstr &MI);
  void breakWaterfall(const llvm::MachineInstr &MI);
  Term bitOf(const MachineValue &Value);
  Term bit(const llvm::MachineOperand &Operand) {
    return bitOf(read(Operand, Current, WaveSize));
  }
  /// Whether any lane's bit is set.
  Term anyLane(const MachineValue &Mask);
  /// The lane's bit of \p Mask once the wave has run the source blocks that are
  /// \p Idle without it. For trips of a loop, \p Header is its first block.
  Term idleBit(const llvm::MachineOperand &Mask,
               llvm::function_ref<bool(BlockRef)> Idle,
               BlockRef Header = nullptr);
  MachineValue afterLoops(const llvm::MachineOperand &Operand,
                          MachineValue Value, BlockRef At);
  class IdleLane;

  // MachinePhis.cpp.
  struct Hypothesis {
    const llvm::MachineInstr *Phi;
    const SourcePhi *Counterpart;
    PhiGuess Guess;
    unsigned Width;
    bool HadAlternative = false;
    /// The samples on which the values that enter differ.
    unsigned Mismatches = 0;
  };
  void readPhis(BlockRef Head);
  Term readPhiPart(const llvm::MachineInstr &Phi, unsigned Dword,
                   std::set<std::pair<unsigned, unsigned>> &Taken);
  llvm::SmallVector<Hypothesis> candidatesFor(const llvm::MachineInstr &Phi,
                                              unsigned Dword);
  /// The phi's part for a lane that comes along the source edge from \p From.
  Term incoming(const llvm::MachineInstr &Phi, unsigned Dword, BlockRef From);
  bool agrees(const Hypothesis &H, bool OnBackEdges, bool Prove);
  bool confirmLoops();

  SourceFunction &Source;
  Symbols &Table;
  const llvm::MachineFunction &MF;
  const llvm::MachineRegisterInfo &MRI;
  const llvm::TargetRegisterInfo &TRI;
  const llvm::TargetInstrInfo &TII;
  const Layout &Blocks;
  Prover &Proofs;
  Pairing Pairs;
  AccessMatcher Accesses;
  bool SharesRegisters;
  std::set<PhiGuess> &Refuted;
  unsigned WaveSize;

  llvm::DenseMap<llvm::Register, MachineValue> Values;
  llvm::DenseSet<llvm::Register> Masks;
  /// Source edges that a lane can take while the wave takes the other one.
  llvm::DenseSet<std::pair<BlockRef, BlockRef>> SkipEdges;
  llvm::SmallPtrSet<const llvm::MachineLoop *, 4> DivergentLoops;
  /// The symbol behind each address of a GOT entry.
  llvm::DenseMap<const TermNode *, Term> GotEntries;
  std::vector<Hypothesis> LoopHypotheses;
  /// The part of the phi being read, on each edge that is no back edge.
  llvm::SmallMapVector<BlockRef, Term, 2> Incoming;
  unsigned Names = 0;

  /// A value that must equal the source's, once the loops are confirmed.
  struct Obligation {
    const llvm::MachineInstr *Generic, *MI;
    /// The block from which on every access depends on it, if any.
    BlockRef Controls;
    std::string Reason;
    Term Expected, Actual, Premise;
    /// Set if it was not proved, but guessed.
    std::string Guess = "";
    bool Holds = false;
  };
  std::vector<Obligation> Obligations;
  llvm::DenseMap<BlockRef, Judgement> Doubts;
  std::vector<Finding> Findings;

  // The state within one source block.
  const SourceBlock *Block = nullptr;
  BlockRef Current = nullptr;
  llvm::StringMap<MachineValue> Physical;
  unsigned Barriers = 0, Handovers = 0, Rejoins = 0, ImageWrites = 0, Kills = 0,
           Outputs = 0;
  FloatMode Mode;
  /// Where a waterfall loop stands: picking the lanes of a trip, running them,
  /// having taken them out of exec, and past its end with no lane active.
  enum class Phase {
    Outside,
    Choosing,
    Running,
    Retired,
    Drained
  } Waterfall = Phase::Outside;
  /// What each readfirstlane of the loop gives, and the lane's own value.
  llvm::SmallVector<std::pair<Term, Term>> Choices;
  llvm::Register ExecBeforeTrip;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_MACHINEREADER_H
