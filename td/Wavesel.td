//===- Wavesel.td - Every record of the selector -----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rules of one stage are tried in the order of their definitions.
//
//===----------------------------------------------------------------------===//

include "Language.td"
include "Vocabulary.td"
include "Chips.td"
include "Host.td"
include "Workarounds.td"
include "Tunings.td"

include "Accesses.td"
include "BufferAccesses.td"
include "ScalarInstructions.td"
include "FlatInstructions.td"
include "BufferInstructions.td"
include "SegmentInstructions.td"
include "Transfers.td"
include "Images.td"

include "Shapes.td"
include "Splits.td"
include "Merges.td"
include "Narrowing.td"
include "Combines.td"
include "BankRules.td"
include "InstructionBanks.td"
include "PointerFolds.td"
include "ScalarLoad.td"
include "GlobalAccess.td"
include "BufferAccess.td"
include "SegmentAccess.td"
include "Symbols.td"
include "Selection.td"
include "PointerAdd.td"
include "Arithmetic.td"
include "Floats.td"
include "ScalarIntegers.td"
include "VectorIntegers.td"
include "Conditions.td"
include "FloatForms.td"
include "Halves.td"
include "Fields.td"
include "Mixed.td"
include "Bounds.td"
include "Discovered.td"
include "Extensions.td"
include "Compares.td"
include "Extrema.td"
include "Orders.td"
