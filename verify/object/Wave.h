//===- Wave.h - Symbolic execution of a program by one wave -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// There is one state, and no path is followed on its own. Blocks run in order,
// each under the condition on which the wave reaches it, and a write changes a
// cell only under that condition.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_WAVE_H
#define WAVESEL_VERIFY_OBJECT_WAVE_H

#include "verify/object/Lanes.h"
#include "verify/object/Program.h"
#include "llvm/ADT/MapVector.h"

namespace wavesel::code {

/// An access to memory, or a barrier.
struct Event {
  unsigned Origin;
  Term Is;
  /// Whether the wave performs it.
  Mask When;
  /// The reference has it too.
  bool IsShared = false;
};

struct Rules {
  Hardware HW;
  Frame Stack;
  /// The first SGPR of the pointer to a kernel's arguments, and their size.
  Cell Arguments = 0;
  uint64_t ArgumentBytes = 0;
  /// As in the reference.
  bool HasHelpers = false;
  /// Each event depends on those before it. Without this, a run tells only
  /// which events correspond.
  bool KeepsOrder = false;
  bool IgnoresCachePolicy = false;
  /// Arithmetic is done for each case of its sources, so that it does not
  /// matter on which side of a join it stands.
  bool Distributes = false;
  /// Events that differ are compared again, case by case.
  bool SplitsCases = false;
  /// Terms that should be the same are printed to this depth, if it is not 0.
  unsigned TraceDepth = 0;
};

class Wave {
public:
  /// The events of \p Leader, if given, are those that this wave should have.
  Wave(const Program &Code, const Rules &By, Lanes &Values, Wave *Leader);

  /// Runs the steps of a block, under Path.
  void run(const Block &Own);
  /// Whether the test that ends \p Own gives something but zero.
  Mask test(const Block &Own);

  Cases &operator[](Cell C);
  Term initial(Cell C) const;
  Term read(Cell C, Mask Care, unsigned Width = 32);
  Term read(Cell C, Mask Care, RegisterHalf Half) {
    return Values.read((*this)[C], Care, C == cell::Scc ? 1 : widthOf(Half),
                       offsetOf(Half));
  }
  Mask readMask(Cell C, Mask Care);
  Mask exec(Mask Care) { return readMask(cell::Exec, Care); }
  void setMask(Cell C, Mask Where, Mask Value);

  const Program &Code;
  Mask Path = Bdd::True;
  /// No write may reach a lane outside these, those that entered the loop.
  Mask Bound = Bdd::True;
  /// The cells that have been written, with repeats.
  std::vector<Cell> Written;
  std::vector<Event> Events;
  /// The first step that could not be followed, and why.
  std::optional<std::pair<unsigned, std::string>> Problem;

private:
  struct Write {
    Cell To;
    Mask Where;
    Term Value;
    bool IgnoresExec = false;
    RegisterHalf Half = RegisterHalf::Whole;
  };

  void refuse(const llvm::Twine &Why);
  Mask active() { return Values.both(Path, Exec); }
  Term value(const Place &A, unsigned Width, Mask Care);
  Mask mask(const Place &A, unsigned Half);
  Mask mask(const Place &A);
  void put(const Place &To, const Term &Value);
  void put(const Place &To, Mask Value) { put(To, wordsOf(Value)); }
  Term wordsOf(Mask Value);
  Place waveMask(Cell First) const {
    return Place::cells(First, By.HW.WaveSize / 32);
  }
  std::optional<FloatMode> mode();

  void execute(const Step &S);
  void move(const Place &To, const Place &From);
  bool executeMove(const Step &S);
  bool executeFlow(const Step &S);
  bool executeLogic(const Step &S);
  llvm::SmallVector<Mask> casesOf(const Step &S, Mask Care);
  bool executeAlu(const Step &S);
  bool executeWriteLane(const Step &S);
  bool executeMode(const Step &S);
  bool claim(Term &Value);
  bool executeOpaque(const Step &S);
  bool executeEvent(const Step &S);
  bool executeExport(const Step &S);
  void executeKill(const Step &S);
  bool executeQuads(const Step &S);
  bool executeAttribute(const Step &S);
  Mask lanesThatCount(bool HasEffect);
  void executeAccess(const Step &S, const llvm::Twine &Name,
                     llvm::SmallVector<Term> Context);
  Term before(Mask When);
  bool isKnown(Term &Is);
  Term sameByCases(const Term &Is);
  Term perform(Term Is, Mask When, bool IsOrdered = true);
  bool readsArguments(const Step &S);

  // Stack.cpp
  void startFrame();
  unsigned stackScale() const;
  Term frameBase() const;
  Term scratchDescriptor() const;
  void addFlatScratch(llvm::SmallVectorImpl<Term> &Context);
  bool executePrivate(const Step &S);
  bool executeSpill(const Step &S, int64_t Offset);
  bool executeFlatSetup(const Step &S);
  void executeCall(const Step &S);
  Term callOf(const Step &S, const CallSite &Site);

  Term application(const Step &S, const llvm::Twine &Name, Mask Care,
                   llvm::SmallVector<Term> Operands);
  void putResults(const Step &S, const Term &Of);

  const Rules &By;
  Lanes &Values;
  Wave *Leader;
  std::vector<Cases> Cells;
  llvm::SmallVector<Write> Pending;
  /// As the current step starts.
  Mask Exec = Bdd::False;
  unsigned Origin = 0;
  /// The comparisons by cases that may still fail.
  unsigned SplitsLeft = 8;
  llvm::DenseSet<const TermNode *> Performed;
  /// The events that have undefined operands.
  std::vector<Event> OpenEvents;
  /// The paths on which claim() has given out each term.
  llvm::MapVector<const TermNode *, Mask> Claimed;
};

/// Equal for the encodings and pseudos of one access.
std::string nameOf(const Step &S, const MemoryOpcode &M);
/// Whether \p Op reads the address of an image in the other lanes of each quad.
bool takesDerivatives(const Opcode &Op);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_WAVE_H
