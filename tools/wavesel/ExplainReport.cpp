//===- ExplainReport.cpp - Printing explained listings --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/ExplainReport.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel::explain;

/// Longer instructions stick out of their column.
static constexpr size_t MaxTextWidth = 64;
/// That of the longest instruction.
static constexpr size_t MaxShownBytes = 20;
/// Larger listings are paired in their order.
static constexpr size_t MaxAlignedPairs = 1 << 25;

/// Dwords, as the manuals draw encodings.
static std::string encodingOf(const Row &R) {
  SmallVector<std::string> Dwords;
  for (StringRef Rest = R.Bytes;
       R.Bytes.size() <= MaxShownBytes && !Rest.empty();
       Rest = Rest.substr(4)) {
    const StringRef Dword = Rest.take_front(4);
    Dwords.push_back(toHex(std::string(Dword.rbegin(), Dword.rend())));
  }
  return join(Dwords, " ");
}

static std::string describe(const Origin &O) {
  return O.File + (O.Line ? ":" + utostr(O.Line) : "") +
         (O.File.empty() ? "" : ": ") + O.Text;
}

static std::string describe(const Relocation &R) {
  std::string Text = formatv("{0:x-4}: {1} ", R.Offset, R.Type);
  for (char C : R.Symbol)
    Text += C == '\n' ? "\\n" : std::string(1, C);
  return Text + (R.Addend > 0 ? "+" : "") + (R.Addend ? itostr(R.Addend) : "");
}

static std::string rulesOf(const AccessHistory &S) {
  return S.Rules.empty() ? "selected by LLVM" : join(S.Rules, ", ");
}

static void printNotes(raw_ostream &OS, unsigned Indent,
                       const AccessHistory &S) {
  for (const Origin *O : S.Origins)
    OS.indent(Indent) << "; " << describe(*O) << '\n';
  for (StringRef Note : S.Notes)
    OS.indent(Indent) << "; " << Note << '\n';
  if (!S.Assumptions.empty())
    OS.indent(Indent) << "; assuming " << join(S.Assumptions, ", ") << '\n';
  for (const RefusedRule &No : S.Refused) {
    OS.indent(Indent) << "; refused " << No.Rule << ", which needs " << No.Guard
                      << '\n';
    OS.indent(Indent) << ";   " << No.Remedy << '\n';
  }
}

static void printCombines(raw_ostream &OS, const Listing &L,
                          const AccessHistories &Why) {
  for (const Combined &Line : Why.combinesIn(L.Name)) {
    OS << "; combined by " << join(Line.Rules, ", ") << '\n';
    if (Line.At)
      OS << ";   " << describe(*Line.At) << '\n';
  }
}

static std::string totalsOf(const Listing &L) {
  size_t Instructions = 0, Bytes = 0;
  for (const Row &R : L.Rows) {
    Instructions += R.Kind == Row::Instruction;
    Bytes += R.Bytes.size();
  }
  return formatv("{0} instructions, {1} bytes", Instructions, Bytes);
}

namespace {
/// The columns of one listing: offset, encoding and text.
class Columns {
public:
  Columns(const Listing &L, bool ShowsEncoding) : ShowsEncoding(ShowsEncoding) {
    for (const Row &R : L.Rows) {
      if (R.Bytes.empty())
        continue;
      TextStart = std::max(TextStart, prefixOf(R).size());
      TextWidth = std::max(TextWidth, std::min(R.Text.size(), MaxTextWidth));
    }
  }

  unsigned noteIndent() const { return TextStart + 2; }

  std::string text(const Row &R) const {
    if (R.Kind == Row::Label)
      return R.Text + ":";
    std::string Text = R.Kind == Row::Comment ? "" : prefixOf(R);
    Text.resize(std::max(Text.size(), TextStart), ' ');
    if (R.Kind == Row::Filler)
      return Text + "; " + utostr(R.Bytes.size()) + " bytes of " + R.Text;
    return Text + (R.Kind == Row::Comment ? "; " : "") + R.Text;
  }

  std::string padded(std::string Text) const {
    Text.resize(std::max(Text.size(), TextStart + TextWidth), ' ');
    return Text;
  }

private:
  std::string prefixOf(const Row &R) const {
    return formatv("  {0:x-4}  {1}", R.Offset,
                   ShowsEncoding ? encodingOf(R) + "  " : "");
  }

  bool ShowsEncoding;
  size_t TextStart = 0, TextWidth = 32;
};
} // namespace

void wavesel::explain::printListing(raw_ostream &OS, const Listing &Ours,
                                    const AccessHistories &Why) {
  const Columns Layout(Ours, /*ShowsEncoding=*/true);
  OS << Ours.Name << ":\n";
  for (const Row &R : Ours.Rows) {
    if (const std::optional<AccessHistory> S = Why.of(R)) {
      OS << Layout.padded(Layout.text(R)) << "  ; " << rulesOf(*S) << '\n';
      printNotes(OS, Layout.noteIndent(), *S);
    } else {
      OS << Layout.text(R) << '\n';
    }
    for (const Relocation &Entry : R.Relocations)
      OS.indent(Layout.noteIndent()) << describe(Entry) << '\n';
  }
  OS << "; " << totalsOf(Ours) << '\n';
  printCombines(OS, Ours, Why);
}

using RowPair = std::pair<const Row *, const Row *>;

/// Pairs the longest common sequence of mnemonics and labels, and then the rows
/// between in their order. A row without a partner is paired with null.
static std::vector<RowPair> align(ArrayRef<Row> Left, ArrayRef<Row> Right) {
  StringMap<unsigned> Numbers;
  auto KeysOf = [&](ArrayRef<Row> Rows) {
    std::vector<unsigned> Keys;
    for (const Row &R : Rows)
      Keys.push_back(Numbers.try_emplace(getToken(R.Text).first, Numbers.size())
                         .first->second);
    return Keys;
  };
  const std::vector<unsigned> A = KeysOf(Left), B = KeysOf(Right);

  std::vector<RowPair> Pairs;
  size_t NextLeft = 0, NextRight = 0;
  auto PairUpTo = [&](size_t I, size_t J) {
    while (NextLeft < I || NextRight < J)
      Pairs.emplace_back(NextLeft < I ? &Left[NextLeft++] : nullptr,
                         NextRight < J ? &Right[NextRight++] : nullptr);
  };
  if (A.size() * B.size() <= MaxAlignedPairs) {
    // Common(I, J) is the length for the rows from I and from J on.
    std::vector<uint16_t> Table((A.size() + 1) * (B.size() + 1));
    auto Common = [&](size_t I, size_t J) -> uint16_t & {
      return Table[I * (B.size() + 1) + J];
    };
    for (size_t I : reverse(seq(A.size())))
      for (size_t J : reverse(seq(B.size())))
        Common(I, J) = A[I] == B[J]
                           ? Common(I + 1, J + 1) + 1
                           : std::max(Common(I + 1, J), Common(I, J + 1));
    for (size_t I = 0, J = 0; I != A.size() && J != B.size();) {
      if (A[I] != B[J]) {
        ++(Common(I + 1, J) >= Common(I, J + 1) ? I : J);
        continue;
      }
      PairUpTo(I++, J++);
      PairUpTo(I, J);
    }
  }
  PairUpTo(A.size(), B.size());
  return Pairs;
}

void wavesel::explain::printDiff(raw_ostream &OS, const Listing &Ours,
                                 const AccessHistories &Why,
                                 const Listing &Theirs, StringRef Selector) {
  const Columns Left(Ours, /*ShowsEncoding=*/false),
      Right(Theirs, /*ShowsEncoding=*/false);
  OS << Left.padded(Ours.Name + ": ; wavesel") << "   " << Theirs.Name << ": ; "
     << Selector << '\n';
  for (const auto &[L, R] : align(Ours.Rows, Theirs.Rows)) {
    const char Mark = !L ? '>' : !R ? '<' : L->Text != R->Text ? '|' : ' ';
    OS << Left.padded(L ? Left.text(*L) : "") << ' ' << Mark
       << (R ? " " + Right.text(*R) : "") << '\n';
    if (const std::optional<AccessHistory> S = L ? Why.of(*L) : std::nullopt) {
      OS.indent(Left.noteIndent()) << "; " << rulesOf(*S) << '\n';
      printNotes(OS, Left.noteIndent(), *S);
    }
  }
  OS << Left.padded("; " + totalsOf(Ours)) << "   ; " << totalsOf(Theirs)
     << '\n';
  printCombines(OS, Ours, Why);
}

static json::Value text(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static json::Object originAsJson(const Origin &O) {
  return json::Object{
      {"file", text(O.File)}, {"line", O.Line}, {"text", text(O.Text)}};
}

static json::Object storyAsJson(const AccessHistory &S) {
  json::Array Origins, Refused;
  for (const Origin *O : S.Origins)
    Origins.push_back(originAsJson(*O));
  for (const RefusedRule &No : S.Refused)
    Refused.push_back(json::Object{
        {"rule", No.Rule}, {"guard", No.Guard}, {"remedy", No.Remedy}});
  return json::Object{{"origins", std::move(Origins)},
                      {"rules", json::Array(S.Rules)},
                      {"assumptions", json::Array(S.Assumptions)},
                      {"notes", json::Array(S.Notes)},
                      {"refused", std::move(Refused)}};
}

json::Object wavesel::explain::listingAsJson(const Listing &L,
                                             const AccessHistories &Why) {
  static constexpr StringLiteral Kinds[] = {"instruction", "label", "comment",
                                            "filler"};
  json::Array Rows;
  for (const Row &R : L.Rows) {
    json::Object Fields{{"kind", Kinds[R.Kind]}, {"text", text(R.Text)}};
    if (!R.Bytes.empty()) {
      Fields["offset"] = R.Offset;
      Fields["bytes"] = toHex(R.Bytes, /*LowerCase=*/true);
    }
    json::Array Relocations;
    for (const Relocation &Entry : R.Relocations)
      Relocations.push_back(json::Object{{"offset", Entry.Offset},
                                         {"type", Entry.Type},
                                         {"symbol", text(Entry.Symbol)},
                                         {"addend", Entry.Addend}});
    if (!Relocations.empty())
      Fields["relocations"] = std::move(Relocations);
    if (const std::optional<AccessHistory> S = Why.of(R))
      Fields["access"] = storyAsJson(*S);
    Rows.push_back(std::move(Fields));
  }
  json::Array Combines;
  for (const Combined &Line : Why.combinesIn(L.Name))
    Combines.push_back(json::Object{
        {"origin", Line.At ? json::Value(originAsJson(*Line.At)) : nullptr},
        {"rules", json::Array(Line.Rules)}});
  return json::Object{{"name", text(L.Name)},
                      {"rows", std::move(Rows)},
                      {"combines", std::move(Combines)}};
}
