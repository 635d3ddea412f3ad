//===- Program.cpp - One form for machine IR and for machine code ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Program.h"
#include "llvm/MC/MCInstrDesc.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

Expected<Place> Place::named(StringRef Name) {
  if (Name.starts_with("SGPR_NULL") || Name.empty())
    return Place();
  if (Name == "SCC")
    return cells(cell::Scc, 1);
  if (Name == "SRC_SHARED_BASE" || Name == "SRC_PRIVATE_BASE")
    return Place{Symbol, 0, 2, 0, Name.str()};
  const std::optional<audit::Operand> O = audit::Operand::named(Name);
  if (!O || Name.starts_with("SRC_") || O->End > 512 || (O->Begin | O->End) & 1)
    return createStringError("it uses the register " + Name.lower());
  const Cell Base = O->In == audit::File::Vgpr   ? cell::Vgprs
                    : O->In == audit::File::Agpr ? cell::Agprs
                    : O->In == audit::File::Exec ? cell::Exec
                    : O->In == audit::File::M0   ? cell::M0
                                                 : 0;
  return cells(Base + O->first(), (O->End - O->Begin) / 2);
}

template <typename Visitor>
static void forEachCell(const Step &S, Visitor Visit) {
  const unsigned Results = S.Op ? (*S.Op)->Desc->getNumDefs() : 1;
  for (auto [Index, A] : enumerate(S.Arguments))
    for (unsigned Dword : seq(A.Is == Place::Cells ? A.Count : 0))
      Visit(A.First + Dword, /*IsWritten=*/Index < Results);
}

Error Program::findLoops() {
  std::vector<SmallVector<unsigned, 2>> Predecessors(Blocks.size());
  for (auto [Index, B] : enumerate(Blocks))
    for (unsigned Next : B.Successors)
      Predecessors[Next].push_back(Index);
  for (unsigned Header : seq<unsigned>(Blocks.size())) {
    SmallVector<unsigned> Work;
    copy_if(Predecessors[Header], std::back_inserter(Work),
            [&](unsigned From) { return From >= Header; });
    if (Work.empty())
      continue;
    std::vector<bool> &Has = Loops[Header].Has;
    Has.resize(Blocks.size());
    Has[Header] = true;
    while (!Work.empty()) {
      const unsigned Block = Work.pop_back_val();
      if (Block < Header)
        return createStringError("its control flow is irreducible");
      if (!Has[Block])
        append_range(Work, Predecessors[Block]);
      Has[Block] = true;
    }
  }

  for (auto &[Header, L] : Loops) {
    // Instructions write these without naming them.
    std::set<Cell> Written{cell::Vcc, cell::Vcc + 1, cell::Memory};
    DenseSet<Cell> ReadOutside;
    for (auto [Index, B] : enumerate(Blocks))
      for (const Step &S : B.Steps) {
        if (L.Has[Index] && S.Op && (*S.Op)->Does == Effect::WriteLane)
          L.Spoiled.push_back(S.Arguments[0].First);
        forEachCell(S,
                    [&, IsInside = bool(L.Has[Index])](Cell C, bool IsWritten) {
                      if (IsInside && IsWritten)
                        Written.insert(C);
                      else if (!IsInside && !IsWritten)
                        ReadOutside.insert(C);
                    });
      }
    for (Cell C : {cell::Exec + 0, cell::Exec + 1, cell::Scc + 0})
      Written.erase(C);
    for (Cell C : Written) {
      const bool IsPhysical = C < cell::FirstVirtual;
      if (IsPhysical || Incoming.contains(C))
        L.Carried.push_back(C);
      if (isVector(C) && (IsPhysical || ReadOutside.contains(C)))
        L.LiveOut.push_back(C);
    }
  }
  return Error::success();
}
