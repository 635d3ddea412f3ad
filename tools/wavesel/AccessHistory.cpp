//===- AccessHistory.cpp - How an access came to be -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/AccessHistory.h"
#include "llvm/Remarks/RemarkParser.h"

using namespace llvm;
using namespace llvm::remarks;
using namespace wavesel::explain;

static StringRef argument(const Remark &R, StringRef Key) {
  const auto *Found =
      find_if(R.Args, [&](const remarks::Argument &A) { return A.Key == Key; });
  return Found == R.Args.end() ? "" : Found->Val;
}

Expected<AccessHistories> AccessHistories::read(StringRef Bitstream,
                                                ArrayRef<Origin> Origins) {
  AccessHistories All;
  All.Origins = Origins;
  if (Bitstream.empty())
    return All;
  auto Parser = createRemarkParser(Format::Bitstream, Bitstream);
  if (!Parser)
    return Parser.takeError();
  while (true) {
    Expected<std::unique_ptr<Remark>> R = (*Parser)->next();
    if (R.errorIsA<EndOfFileError>()) {
      consumeError(R.takeError());
      return All;
    }
    if (!R)
      return R.takeError();
    auto &List = (*R)->RemarkName == "Combined"
                     ? All.Combines[(*R)->FunctionName]
                     : All.Remarks[argument(**R, "Access")];
    List.push_back(std::move(*R));
  }
}

const Origin *AccessHistories::originOf(const Remark &R) const {
  static const Origin KernelArguments = {"", 0, "kernel arguments"};
  if (!argument(R, "Source").empty())
    return &KernelArguments;
  const unsigned Line = R.Loc ? R.Loc->SourceLine : 0;
  return Line && Line < Origins.size() ? &Origins[Line] : nullptr;
}

/// Adds the remarks about \p Access, after those about what it was made from.
void AccessHistories::tell(StringRef Access, AccessHistory &S) const {
  const auto Found = Remarks.find(Access);
  if (Found == Remarks.end())
    return;
  // An access that was made from others has the location of at most one.
  bool IsDerived = false;
  for (const Remark &R : make_pointee_range(Found->second)) {
    const StringRef From = argument(R, "From");
    const bool HasEarlier = From != Access && Remarks.contains(From);
    if (HasEarlier)
      tell(From, S);
    else if (const Origin *O = originOf(R); O && (From != Access || !IsDerived))
      S.Origins.insert(O);
    IsDerived |= From != Access;

    if (R.RemarkType == remarks::Type::Missed) {
      const RefusedRule No = {argument(R, "Rule"), argument(R, "Guard"),
                              argument(R, "Remedy")};
      if (none_of(S.Refused, [&](const RefusedRule &Other) {
            return Other.Remedy == No.Remedy;
          }))
        S.Refused.push_back(No);
      continue;
    }
    if (R.RemarkName == "Joined")
      S.Notes.insert("LLVM joined neighbouring accesses");
    for (const remarks::Argument &A : R.Args) {
      if (A.Key == "Rule")
        S.Rules.insert(A.Val);
      else if (A.Key == "Assumption")
        S.Assumptions.insert(A.Val);
      else if (A.Key == "Reason")
        S.Notes.insert(A.Val);
    }
  }
}

std::optional<AccessHistory> AccessHistories::of(const Row &R) const {
  if (R.Accesses.empty())
    return std::nullopt;
  AccessHistory S;
  for (StringRef Access : R.Accesses)
    tell(Access, S);
  if (S.Origins.empty() && R.Line && R.Line < Origins.size())
    S.Origins.insert(&Origins[R.Line]);
  return S;
}

std::vector<Combined> AccessHistories::combinesIn(StringRef Function) const {
  const auto Found = Combines.find(Function);
  if (Found == Combines.end())
    return {};
  std::map<const Origin *, Combined> ByLine;
  for (const Remark &R : make_pointee_range(Found->second)) {
    Combined &Line = ByLine[originOf(R)];
    Line.At = originOf(R);
    Line.Rules.insert(argument(R, "Rule"));
  }
  const auto Lines = make_second_range(ByLine);
  return {Lines.begin(), Lines.end()};
}
