//===- Bdd.cpp - Boolean functions in a canonical form --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Bdd.h"

using namespace wavesel::code;

Bdd::Node Bdd::make(unsigned Variable, Node Low, Node High) {
  if (Low == High)
    return Low;
  const auto [Entry, IsNew] =
      Unique.try_emplace({Variable, Low, High}, Nodes.size());
  if (IsNew)
    Nodes.push_back({Variable, Low, High});
  return Entry->second;
}

Bdd::Node Bdd::ite(Node F, Node G, Node H) {
  if (F == True || G == H)
    return G;
  if (F == False || isExhausted())
    return H;
  if ((G == True || G == F) && (H == False || H == F))
    return F;
  if (const auto Known = Results.find({F, G, H}); Known != Results.end())
    return Known->second;
  const unsigned Top =
      std::min({Nodes[F].Variable, Nodes[G].Variable, Nodes[H].Variable});
  auto Side = [&](bool IsHigh) {
    return ite(side(F, Top, IsHigh), side(G, Top, IsHigh),
               side(H, Top, IsHigh));
  };
  const Node Low = Side(false), Result = make(Top, Low, Side(true));
  return Results[{F, G, H}] = Result;
}

Bdd::Node Bdd::constrain(Node F, Node Care) {
  if (Care == False || isExhausted())
    return False;
  if (Care == True || F <= True)
    return F;
  if (F == Care)
    return True;
  // No call of ite() that is kept has equal branches.
  const Key Own(F, Care, Care);
  if (const auto Known = Results.find(Own); Known != Results.end())
    return Known->second;
  const unsigned Top = std::min(Nodes[F].Variable, Nodes[Care].Variable);
  auto Side = [&](bool IsHigh) {
    return constrain(side(F, Top, IsHigh), side(Care, Top, IsHigh));
  };
  Node Result;
  if (const bool OnlyHigh = side(Care, Top, false) == False;
      OnlyHigh || side(Care, Top, true) == False) {
    Result = Side(OnlyHigh);
  } else {
    const Node Low = Side(false);
    Result = make(Top, Low, Side(true));
  }
  return Results[Own] = Result;
}
