//===- Tables.h - The records of td/, as C++ data ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// td/Language.td explains each kind of record.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TD_TABLES_H
#define WAVESEL_TD_TABLES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace wavesel {

#include "td/Enums.inc"

/// A set of the members of one of the generated enumerations.
template <typename Enum> struct EnumSet {
  using Mask =
      std::conditional_t<std::is_same_v<Enum, Feature>, __uint128_t, uint64_t>;
  Mask Bits = 0;

  bool contains(Enum E) const { return Bits >> static_cast<unsigned>(E) & 1; }
  void insert(Enum E) { Bits |= Mask(1) << static_cast<unsigned>(E); }
};

//===----------------------------------------------------------------------===//
// Chips
//===----------------------------------------------------------------------===//

struct FeatureInfo {
  const char *Name;
  bool IsMode;
};

struct FieldRange {
  int64_t Min, Max;
  unsigned Shift;
};

struct ChipInfo {
  const char *Name, *Processor, *Marker;
  FieldRange Ranges[NumFields];
  EnumSet<Assumption> Assumes;
  unsigned ConstantBus, LoadPolicy, StorePolicy, ScalarPolicy, SwizzleBit;
};

/// One processor in one set of modes.
struct Processor {
  Chip Class;
  EnumSet<Feature> Features;

  explicit Processor(const llvm::MCSubtargetInfo &STI);
  const ChipInfo &info() const;
  bool has(Feature F) const { return Features.contains(F); }
  unsigned waveSize() const { return has(Feature::Wave32) ? 32 : 64; }
};

struct Availability {
  EnumSet<Chip> Chips;
  EnumSet<Feature> Needs, Lacks;

  bool holdsOn(const Processor &P) const {
    return Chips.contains(P.Class) && !(Needs.Bits & ~P.Features.Bits) &&
           !(Lacks.Bits & P.Features.Bits);
  }
};

llvm::ArrayRef<FeatureInfo> featureTable();
llvm::ArrayRef<ChipInfo> chipTable();
llvm::ArrayRef<const char *> assumptionNames();
llvm::ArrayRef<const char *> fieldNames();
llvm::ArrayRef<const char *> workaroundNames();
llvm::ArrayRef<const char *> tuningNames();

//===----------------------------------------------------------------------===//
// Accesses and instructions
//===----------------------------------------------------------------------===//

/// The names of an instruction's explicit operands, in order.
struct OperandList {
  uint8_t Size;
  OperandName Names[11];

  const OperandName *begin() const { return Names; }
  const OperandName *end() const { return Names + Size; }
};

struct ActionInfo {
  const char *Name;
  bool Reads, Writes;
};

struct AccessOp {
  /// One of these two is zero.
  unsigned Opcode, IntrinsicID;
  Unit On;
  Action Does;
  uint8_t Bits;
  bool IsOrdered, IsLate;
  OperandList Operands;
};

struct FormInfo {
  const char *Name;
  Unit On;
  OperandList Operands;
};

struct InstructionInfo {
  Form Takes;
  Action Does;
  uint16_t Bits;
  Variant Kind;
  uint16_t Opcode;
  OperandList Operands;
  Availability Where;
};

const ActionInfo &actionInfo(Action A);
const FormInfo &formInfo(Form F);
llvm::ArrayRef<const char *> operandNames();
llvm::ArrayRef<AccessOp> accessOpTable();
llvm::ArrayRef<InstructionInfo> instructionTable();

/// The description of a generic opcode or an intrinsic, if it is an access.
const AccessOp *findAccessOp(unsigned Opcode, unsigned IntrinsicID);
/// The generic opcode for an action.
const AccessOp *findAccessOp(Unit On, Action Does, unsigned Bits);
const InstructionInfo *findInstruction(const Processor &P, Form Takes,
                                       Action Does, unsigned Bits,
                                       Variant Kind);

//===----------------------------------------------------------------------===//
// Images

struct ImageShape {
  const char *Name;
  uint8_t Number, Axes;
  bool IsLayered;
};

struct ImageForm {
  const char *Name, *File;
  unsigned Line;
  Availability Where;
  OperandList Operands;
  /// The second may be null.
  const char *Endings[2], *Scattered;
  unsigned MaxRegisters;
  bool HasTail, Samples, Others;
};

llvm::ArrayRef<ImageShape> imageShapeTable();
llvm::ArrayRef<ImageForm> imageFormTable();

// Rules
//===----------------------------------------------------------------------===//

enum class NodeKind : uint8_t {
  // Leaves of a pattern, which bind Var. A Var that is bound twice is one
  // value.
  Register,
  Optional,
  Constant,
  Global,
  RelocConstant,
  // The absent register.
  None,
  // In a pattern, a constant that equals Value.
  Literal,
  // A use of Var.
  Reference,
  // Value is an opcode, View, Form, Word or operand flag, in this order.
  Generic,
  Machine,
  View,
  Form,
  Word,
  Relocation,
};

struct Node {
  static constexpr uint8_t NoVar = 255;

  NodeKind Kind;
  /// Bits is the width of all Lanes together.
  uint8_t Bits, Lanes, Var, NumChildren;
  uint32_t FirstChild;
  int64_t Value;

  enum Modifier : unsigned { Signs = 1, Picks = 2 };

  llvm::ArrayRef<Node> children() const;
  /// In a result, what this operand takes in of the source that follows it.
  unsigned modifiers() const { return Kind == NodeKind::Literal ? Bits : 0; }
};

struct Guard {
  const Node *Condition;
  /// A guard of `Prefer`, which proofs ignore.
  bool IsPreference;
  const char *Text, *Hint;
};

/// A rule with one choice made for each Shape in its pattern.
struct Pattern {
  const Node *Match, *Emit;
  llvm::ArrayRef<Guard> Guards;
  llvm::ArrayRef<const char *> VarNames;
  /// That of its rule and of its Case together.
  Availability Where;
};

constexpr unsigned MaxRuleVars = 12;

enum class Stage : uint8_t {
  Combine,
  Merge,
  Split,
  Move,
  Fold,
  Address,
  Select
};

struct Rule {
  const char *Name, *File;
  unsigned Line;
  Stage In;
  unsigned Rank;
  Availability Where;
  /// For a Split or a Merge.
  Unit On;
  unsigned Bytes;
  llvm::ArrayRef<Pattern> Patterns;
};

/// In the order in which rules are tried.
llvm::ArrayRef<Rule> ruleTable();
llvm::ArrayRef<const char *> wordNames();

/// A word that reads a flag of an instruction with this opcode.
struct FlagInfo {
  unsigned Opcode;
  Word Fact;
  uint32_t Flag;
  const char *Keyword;
};

llvm::ArrayRef<FlagInfo> flagTable();

inline auto flagsOf(unsigned Opcode) {
  return llvm::make_filter_range(
      flagTable(), [Opcode](const FlagInfo &F) { return F.Opcode == Opcode; });
}

//===----------------------------------------------------------------------===//
// Banks
//===----------------------------------------------------------------------===//

/// Where an operand must be, or nothing if td/BankRules.td has no row for it.
std::optional<Placement> findPlacement(Unit On, OperandName Name);

/// The bits of a set of types in td/InstructionBanks.td.
enum class TypeKind : uint8_t { Bool, Half, Dword, Halves, Qword, Other };

struct PlacementList {
  uint8_t Size;
  Placement Places[5];
};

struct BankRow {
  EnumSet<BankTest> Tests;
  Availability Where;
  uint8_t NumTypes, Types[3];
  PlacementList First, Last;
  BankLowering By;

  /// The place of one of \p Count register operands.
  Placement placeOf(unsigned Index, unsigned Count) const {
    return Index + Last.Size >= Count
               ? Last.Places[Index + Last.Size - Count]
               : First.Places[std::min<unsigned>(Index, First.Size - 1)];
  }
};

/// The rows of a generic opcode or an intrinsic. The last always fits.
llvm::ArrayRef<BankRow> findBankRows(unsigned Opcode, unsigned IntrinsicID);

struct LoopStep {
  unsigned Wave32Opcode, Wave64Opcode;
  uint8_t NumOperands;
  LoopValue Operands[3];
};

struct WaterfallLoop {
  const char *Name, *File;
  unsigned Line;
  llvm::ArrayRef<LoopStep> Before, Read, Compare32, Compare64, Join, Enter,
      Leave, After;
};

const WaterfallLoop &waterfallLoop();

/// Every opcode that the tables name, and hostFingerprint() of them in the
/// LLVM that the tables were made from.
llvm::ArrayRef<uint16_t> namedOpcodes();
uint64_t builtFingerprint();

} // namespace wavesel

#endif // WAVESEL_TD_TABLES_H
