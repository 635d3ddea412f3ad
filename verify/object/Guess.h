//===- Guess.h - The invariant that is supposed of a loop -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The first guess is that all cells that a loop changes are equal, in both
// programs. Those that enter the loop or its next trip with different values go
// to different classes, until the guess is an induction.
//
// In a divergent loop the lanes are in three groups: active ones, those that
// are done, and those that never entered. A cell has a slot for each.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_GUESS_H
#define WAVESEL_VERIFY_OBJECT_GUESS_H

#include "verify/object/Lanes.h"
#include "verify/object/Program.h"

namespace wavesel::code {

/// What a guess is about: a scalar, a group's lanes of a VGPR, or their bits of
/// a mask.
enum class Part { Word, Active, Done, ActiveBits, DoneBits, OutsideBits };

struct Slot {
  bool operator<(const Slot &O) const {
    return std::tie(InCode, Of, Is, Half) <
           std::tie(O.InCode, O.Of, O.Is, O.Half);
  }

  bool InCode;
  Cell Of;
  Part Is;
  RegisterHalf Half = RegisterHalf::Whole;
};

/// A class of equal slots, or one of these.
enum : unsigned {
  /// It equals no slot of the other program.
  Alone = ~0u,
  /// Bits that keep their first value, but are set in lanes that are done.
  Steady = ~1u,
  /// It is in Guess::Invariants.
  Invariant = ~2u
};

struct Sighting {
  Slot Of;
  /// As the loop starts, as a trip does, and as the next one does.
  Term First, Now, Next;
  /// A constant or a cell, whose value at the start of the loop this slot seems
  /// to keep.
  std::optional<Place> Keeps;
};
using Sightings = llvm::ArrayRef<Sighting>;

/// What is supposed of a loop of the reference, and of its counterpart.
class Guess {
public:
  unsigned classOf(const Slot &S) const;
  /// Takes all slots to be equal again.
  void restart();
  void unsteady(const Slot &S) { Unsteady.insert(S); }

  /// Each of these gives true if it changes the guess. The first splits each
  /// class by the next values of its slots and, with \p ByFirst, by their
  /// first.
  bool refine(Lanes &Values, Sightings Wanted, Sightings Actual, bool ByFirst);
  /// Finds another reason for the values of slots that have no counterpart.
  bool explain(Lanes &Values, Sightings Wanted, Sightings Actual);
  /// Gives the undefined values of the reference those of the code, for good.
  bool commit(Lanes &Values, Sightings Wanted, Sightings Actual);

  bool IsDivergent = false;
  /// The scalars that are masks, by program, with their halves.
  std::map<std::pair<bool, Cell>, unsigned> Masks;
  /// The slots that keep a value from before the loop.
  std::map<Slot, Place> Invariants;

private:
  bool assign(const Slot &S, unsigned Class);

  std::map<Slot, unsigned> Classes;
  unsigned NumClasses = 1;
  std::set<Slot> Unsteady, WereInvariant;
  /// Phis that are undefined on some edge, and may share a register with one
  /// that is not.
  std::set<Slot> Joining;
};

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_GUESS_H
