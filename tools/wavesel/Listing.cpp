//===- Listing.cpp - Assembly with its bytes ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The text comes from llc's assembly, as LLVM cannot disassemble gfx6 and gfx7
// and pseudo-instructions leave no bytes. All else comes from its object file.
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Listing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELFObjectFile.h"
#include <deque>
#include <map>

using namespace llvm;
using namespace llvm::object;
using namespace wavesel::explain;

namespace {
/// An instruction, an alignment, or a gap of unknown length.
struct Step {
  /// Null between functions.
  Row *Shown = nullptr;
  /// Its bytes, with commas between. One that a fixup fills is no number.
  StringRef Encoding;
  uint64_t Alignment = 0;

  size_t size() const { return Encoding.empty() ? 0 : Encoding.count(',') + 1; }
};

struct Section {
  StringRef Name, Contents;
  std::multimap<uint64_t, Relocation> Relocations;
  /// The directive that the assembly enters it by.
  StringRef Directive;
  std::vector<Step> Steps;

  Error placeSteps() const;
  bool holdsAt(uint64_t Position, ArrayRef<Step> Instructions) const;
  uint64_t fill(const Step &S, uint64_t Start, uint64_t End) const;
};

class AssemblyReader {
public:
  explicit AssemblyReader(std::map<uint64_t, Section> &Sections)
      : Sections(Sections) {}

  Error read(StringRef Line);

  /// Steps point to the rows.
  std::deque<std::pair<StringRef, std::deque<Row>>> Functions;

private:
  void enter(StringRef Name, StringRef Directive);
  void readDirective(StringRef Code);
  void readLabel(StringRef Name);
  void readInlineAssembly(StringRef Line);
  Row *add(Row R) {
    return IsInFunction ? &Functions.back().second.emplace_back(std::move(R))
                        : nullptr;
  }
  void addGap(StringRef What, uint64_t Alignment = 0) {
    if (Current)
      Current->Steps.push_back({add({Row::Filler, What.str()}), "", Alignment});
  }

  std::map<uint64_t, Section> &Sections;
  /// Null outside sections of code.
  Section *Current = nullptr;
  StringRef Announced;
  bool IsInFunction = false, IsInlineAssembly = false;
  /// The instruction whose encoding is still to come.
  Row Next = {Row::Instruction};
};
} // namespace

/// Where \p Wanted first occurs outside double quotes.
static size_t findUnquoted(StringRef Text, char Wanted) {
  bool IsQuoted = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    if (Text[At] == Wanted && !IsQuoted)
      return At;
    IsQuoted ^= Text[At] == '"';
    At += Text[At] == '\\';
  }
  return StringRef::npos;
}

/// Whether a comment of LLVM's is about blocks, relocations or debug values.
static bool isBookkeeping(StringRef Comment) {
  const StringRef Starts[] = {"%bb.",        "fixup ",      "=>",
                              "in Loop:",    "Parent Loop", "Child Loop",
                              "DEBUG_VALUE", "DEBUG_LABEL"};
  return any_of(Starts, [&](StringRef S) { return Comment.starts_with(S); });
}

void AssemblyReader::enter(StringRef Name, StringRef Directive) {
  // Sections of one name come in the same order in both files.
  Current = nullptr;
  for (Section &S : make_second_range(Sections))
    if (S.Name == Name && (S.Directive.empty() || S.Directive == Directive)) {
      S.Directive = Directive;
      Current = &S;
      return;
    }
}

void AssemblyReader::readDirective(StringRef Code) {
  auto [Name, Operands] = getToken(Code);
  Operands = Operands.ltrim();
  const StringRef First = Operands.take_front(findUnquoted(Operands, ','));
  unsigned Shift;
  if (Name == ".text") {
    enter(Name, Code);
  } else if (Name == ".section") {
    std::string Unescaped;
    for (StringRef Rest = First.trim('"'); !Rest.empty();
         Rest = Rest.substr(1)) {
      Rest.consume_front("\\");
      Unescaped += Rest.take_front();
    }
    enter(Unescaped, Code);
  } else if (Name == ".type" && Operands.ends_with(",@function")) {
    Announced = First;
  } else if (Name == ".p2align" && to_integer(First, Shift)) {
    addGap("padding", uint64_t(1) << Shift);
  } else if (Name != ".loc" && !Name.starts_with(".cfi_")) {
    addGap("data");
  }
}

void AssemblyReader::readLabel(StringRef Name) {
  if (Name == Announced) {
    Functions.emplace_back().first = Name;
    IsInFunction = true;
  } else if (IsInFunction && Name.starts_with(".Lfunc_end")) {
    IsInFunction = false;
  } else if (Name.consume_front(".Lwavesel.")) {
    SmallVector<StringRef> Parts;
    Name.split(Parts, '.');
    if (Parts.size() > 2 && to_integer(Parts[1], Next.Line))
      Next.Accesses.assign(Parts.begin() + 2, Parts.end());
  } else if (!Name.starts_with(".Ltmp") && !Name.starts_with(".Lfunc_begin") &&
             !Name.rtrim('"').ends_with("$local")) {
    add({Row::Label, Name.str()});
  }
}

/// llc copies inline assembly without encoding it.
void AssemblyReader::readInlineAssembly(StringRef Line) {
  if (Line == ";;#ASMSTART")
    IsInlineAssembly = true;
  else if (Line != ";;#ASMEND")
    add({Row::Comment, Line.str()});
  else if (std::exchange(IsInlineAssembly, false))
    addGap("inline assembly");
}

Error AssemblyReader::read(StringRef Line) {
  if (IsInlineAssembly || Line.trim() == ";;#ASMSTART") {
    if (!Line.trim().empty())
      readInlineAssembly(Line.trim());
    return Error::success();
  }
  const size_t Split = findUnquoted(Line, ';');
  const StringRef Code = Line.take_front(Split).trim();
  StringRef Comment = Line.substr(Split).substr(1).trim();
  if (Code.ends_with(":") && !isSpace(Line.front()))
    readLabel(Code.drop_back());
  else if (Code.starts_with("."))
    readDirective(Code);
  else if (!Code.empty())
    Next.Text = Code;

  if (Comment.consume_front("encoding: [")) {
    if (!Current || !IsInFunction)
      return createStringError("llc put '" + Next.Text + "' outside code");
    const bool IsBranch = StringRef(Next.Text).contains("branch");
    Current->Steps.push_back(
        {add(std::exchange(Next, {Row::Instruction})), Comment.drop_back()});
    // On gfx10.1 the assembler may put a nop after a branch.
    if (IsBranch)
      addGap("padding");
  } else if (Code.empty() && !Comment.empty() && !isBookkeeping(Comment)) {
    add({Row::Comment, Comment.str()});
  }
  return Error::success();
}

bool Section::holdsAt(uint64_t Position, ArrayRef<Step> Instructions) const {
  for (const Step &S : Instructions)
    for (StringRef Text : split(S.Encoding, ',')) {
      uint8_t Stated;
      if (Position == Contents.size() ||
          (to_integer(Text, Stated) && Stated != uint8_t(Contents[Position])))
        return false;
      ++Position;
    }
  return true;
}

/// Gives the bytes from \p Start to \p End to the row of \p S.
uint64_t Section::fill(const Step &S, uint64_t Start, uint64_t End) const {
  if (S.Shown) {
    S.Shown->Offset = Start;
    S.Shown->Bytes = Contents.slice(Start, End);
    append_range(S.Shown->Relocations,
                 make_second_range(make_range(Relocations.lower_bound(Start),
                                              Relocations.lower_bound(End))));
  }
  return End;
}

/// A gap ends where all the instructions up to the next gap are first found.
Error Section::placeSteps() const {
  uint64_t Position = 0;
  for (ArrayRef<Step> Rest = Steps; !Rest.empty();) {
    const auto Gaps = Rest.take_until([](const Step &S) { return S.size(); });
    const auto Run = Rest.drop_front(Gaps.size()).take_while([](const Step &S) {
      return S.size();
    });
    Rest = Rest.drop_front(Gaps.size() + Run.size());

    const Step *Open = nullptr;
    uint64_t Start = Position;
    for (const Step &S : Gaps) {
      Start = alignTo(Start, std::max<uint64_t>(S.Alignment, 1));
      if (!S.Shown)
        Open = nullptr;
      else if (!S.Alignment)
        Open = &S;
      if (!Open)
        Position = fill(S, Position, Start);
    }
    while (Start < Contents.size() && !holdsAt(Start, Run))
      ++Start;
    if (!Run.empty() && Start >= Contents.size())
      return createStringError("llc's assembly and object differ from '" +
                               Run.front().Shown->Text + "' on");
    Position = Open ? fill(*Open, Position, Start) : Start;
    for (const Step &S : Run)
      Position = fill(S, Position, Position + S.size());
  }
  return Error::success();
}

static Error readRelocation(const ELFRelocationRef &Entry, Section &Into) {
  Relocation R = {Entry.getOffset()};
  SmallString<32> Type;
  Entry.getTypeName(Type);
  R.Type = Type.str();
  // A REL entry keeps its addend in the instruction.
  if (Error E = Entry.getAddend().moveInto(R.Addend)) {
    consumeError(std::move(E));
    R.Addend = 0;
  }
  if (Entry.getSymbol() != Entry.getObject()->symbol_end())
    if (Error E = Entry.getSymbol()->getName().moveInto(R.Symbol))
      return E;
  Into.Relocations.emplace(R.Offset, R);
  return Error::success();
}

/// The sections of code, by index.
static Expected<std::map<uint64_t, Section>>
readSections(const ObjectFile &File) {
  std::map<uint64_t, Section> Sections;
  for (const SectionRef &S : File.sections()) {
    if (!S.isText())
      continue;
    if (Error E = S.getName().moveInto(Sections[S.getIndex()].Name))
      return E;
    if (Error E = S.getContents().moveInto(Sections[S.getIndex()].Contents))
      return E;
  }
  for (const SectionRef &S : File.sections()) {
    Expected<section_iterator> Target = S.getRelocatedSection();
    if (!Target)
      return Target.takeError();
    if (*Target == File.section_end() || !(*Target)->isText())
      continue;
    for (const RelocationRef &Entry : S.relocations())
      if (Error E = readRelocation(Entry, Sections[(*Target)->getIndex()]))
        return E;
  }
  return Sections;
}

Expected<std::vector<Listing>>
wavesel::explain::listFunctions(StringRef Assembly, MemoryBufferRef Object) {
  auto File = ObjectFile::createELFObjectFile(Object);
  if (!File)
    return File.takeError();
  auto Sections = readSections(**File);
  if (!Sections)
    return Sections.takeError();
  AssemblyReader Reader(*Sections);
  for (StringRef Line : split(Assembly, '\n'))
    if (Error E = Reader.read(Line))
      return E;
  for (const Section &S : make_second_range(*Sections))
    if (Error E = S.placeSteps())
      return E;

  std::vector<Listing> Functions;
  for (auto &[Name, Rows] : Reader.Functions) {
    Listing &L = Functions.emplace_back(Listing{Name.str()});
    for (Row &R : Rows)
      if (R.Kind != Row::Filler || !R.Bytes.empty())
        L.Rows.push_back(std::move(R));
  }
  return Functions;
}
