//===- Tables.cpp - The records of td/Hazards.td --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Tables.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::audit;

#include "td/Hazards.inc"

ArrayRef<IsRow> audit::classTable() { return IsRows; }
ArrayRef<WaitRow> audit::waitTable() { return WaitRows; }
ArrayRef<QueueRow> audit::queueTable() { return QueueRows; }
ArrayRef<HazardRow> audit::hazardTable() { return HazardRows; }
const CounterRow &audit::rowOf(Counter C) { return CounterRows[unsigned(C)]; }
const PrimerRow &audit::rowOf(Primer P) { return PrimerRows[unsigned(P)]; }
