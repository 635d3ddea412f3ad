//===- Values.cpp - Obligations of Combine and Select ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Stages.h"
#include "llvm/CodeGen/TargetOpcodes.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

static bool isAnyExtension(const Node &N) {
  return N.Kind == NodeKind::Generic && N.Value == TargetOpcode::G_ANYEXT;
}

/// Whether \p Result is one of the values that the pattern may have, where a
/// G_ANYEXT in it leaves a choice.
static Term isOtherChoice(Instance &I, const Term &Result) {
  auto Matched = [&](const Node &N, Fill Bits) {
    Obligation Unused;
    return Instance(I.C, I.P, /*Absent=*/0, Unused, Bits).match(N).Lane;
  };
  const Node &Root = *I.P.Match;
  const Node &Fixed = isAnyExtension(Root) ? Root.children()[0] : Root;
  Term Allowed = Term::boolean(false);
  for (Fill Bits : {Fill::Unknown, Fill::Zeros, Fill::Sign}) {
    const Term Choice = Matched(Fixed, Bits);
    Allowed |= eq(Choice, Result.trunc(Choice.width()));
  }
  return Allowed;
}

void prove::requireSameValue(Instance &I) {
  Obligation &O = I.O;
  const Datum Source = I.match(*I.P.Match);
  O.assume(!Source.Poison);
  I.assumeGuards();
  Datum Result = I.emit(*I.P.Emit);
  if (Result.IsImmediate)
    Result = Result.withWidth(Source.Lane.width());
  O.Source.Value = Source.Lane;
  O.Result.Value = Result.Lane;
  if (Result.Lane.width() != Source.Lane.width() || !O.Unsupported.empty())
    return O.claim(Term::boolean(false), "the width differs");

  bool HasChoice = false;
  prove::walk(*I.P.Match,
              [&](const Node &N) { HasChoice |= isAnyExtension(N); });
  O.claim(!Result.Poison, "the result is poison");
  if (I.FreeBits.isValid())
    Result.Lane = (Result.Lane & ~I.FreeBits) | (Source.Lane & I.FreeBits);
  O.claim(HasChoice ? isOtherChoice(I, Result.Lane)
                    : eq(Source.Lane, Result.Lane),
          "the value differs");
  if (I.HasBanks)
    O.claim(implies(Source.InSgprs, Result.InSgprs),
            "its result is in VGPRs where SGPRs are needed");
}
