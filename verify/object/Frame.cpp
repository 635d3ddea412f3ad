//===- Frame.cpp - The layout of a frame, and what calls keep -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Frame.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

static constexpr unsigned MaxFrameBytes = 1 << 20, MaxSpills = 4096,
                          MaxCallees = 64, StackAlignment = 16;

/// The number and the offset of each object under `stack:`.
static std::vector<std::pair<unsigned, unsigned>>
objectsIn(StringRef Document) {
  static const Regex Offset("type: [a-z-]+,[ \n]+offset: ([0-9]+),");
  std::vector<std::pair<unsigned, unsigned>> Objects;
  const StringRef List =
      Document.split("\nstack:").second.split("\nentry_values:").first;
  for (StringRef Entry : drop_begin(split(List, "\n  - { id: "))) {
    auto &[Number, Place] = Objects.emplace_back(0, MaxFrameBytes);
    Entry.consumeInteger(10, Number);
    if (SmallVector<StringRef, 2> Parts; Offset.match(Entry, &Parts))
      to_integer(Parts[1], Place);
  }
  return Objects;
}

unsigned code::frameBytesIn(StringRef Late) {
  unsigned Bytes = 0;
  Late.split("\n  stackSize:").second.ltrim().consumeInteger(10, Bytes);
  return Bytes;
}

std::optional<Cell> code::cellOf(StringRef Register) {
  const auto Own = expectedToOptional(Place::named(Register));
  return Own && Own->Is == Place::Cells ? std::optional(Own->First)
                                        : std::nullopt;
}

static Error placeObjects(const MachineFrameInfo &Info, StringRef Early,
                          StringRef Late, Frame &Out) {
  const auto Names = objectsIn(Early), Places = objectsIn(Late);
  const std::map<unsigned, unsigned> Offsets(Places.begin(), Places.end());
  BitVector Taken(Out.Bytes);
  for (int Index : seq(Info.getObjectIndexBegin(), Info.getObjectIndexEnd())) {
    const uint64_t Size = Info.getObjectSize(Index);
    const auto Given = Index >= 0 && size_t(Index) < Names.size()
                           ? Offsets.find(Names[Index].first)
                           : Offsets.end();
    // One that nothing names any more has no place.
    if (Index >= 0 && Given == Offsets.end())
      continue;
    const uint64_t Offset =
        Index < 0 ? Info.getObjectOffset(Index) : Given->second;
    if (!Out.IsOfKernel && Info.getObjectAlign(Index) > StackAlignment)
      return createStringError("it realigns its stack");
    if (Offset > Out.Bytes || Size > Out.Bytes - Offset ||
        (Index >= 0 && (Taken.find_first_in(Offset, Offset + Size) >= 0 ||
                        !isAligned(Info.getObjectAlign(Index), Offset))))
      return createStringError(
          "the objects of its frame overlap, or do not fit");
    Taken.set(Offset, Offset + Size);
    Out.Offsets[Index] = Offset;
  }
  for (unsigned Offset = 0;
       Offset + 4 <= Out.Bytes && Out.Free.size() < MaxSpills; Offset += 4)
    if (Taken.find_first_in(Offset, Offset + 4) < 0)
      Out.Free.push_back(Offset);
  return Error::success();
}

Expected<Frame> code::frameOf(const MirFunction &F, StringRef Early,
                              StringRef Late) {
  const MachineFrameInfo &Info = F.MF->getFrameInfo();
  Frame Out;
  Out.IsOfKernel =
      F.MF->getFunction().getCallingConv() == CallingConv::AMDGPU_KERNEL;
  Out.Bytes = frameBytesIn(Late);
  Out.IsUsed = Out.Bytes || Info.hasCalls() || Info.hasTailCall() ||
               Info.getNumObjects();
  if (!Out.IsUsed)
    return Out;
  if (Info.hasVarSizedObjects() || Out.Bytes > MaxFrameBytes)
    return createStringError("its frame has no fixed size below 1 MiB");
  if (Info.hasCalls() && Out.Bytes % StackAlignment)
    return createStringError("it does not keep the stack aligned");
  if (Error E = placeObjects(Info, Early, Late, Out))
    return E;
  if (Hardware::forSubtarget(F.MF->getSubtarget()).StartsWithScratch)
    return Out;
  auto Argument = [&](StringRef Name) {
    return cellOf(F.Arguments.lookup(Name).Register);
  };
  Out.GivenDescriptor = Argument("privateSegmentBuffer");
  Out.Descriptor = cellOf(F.ScratchDescriptor);
  Out.WaveOffset = Argument("privateSegmentWaveByteOffset");
  Out.FlatInit = Argument("flatScratchInit");
  if (!Out.GivenDescriptor || !Out.Descriptor ||
      (Out.IsOfKernel && !Out.WaveOffset))
    return createStringError(
        "it finds its scratch in a way that is not followed");
  return Out;
}

std::vector<Cell> code::keptBy(const MachineFunction &MF,
                               const Function *Callee, const uint32_t *Mask) {
  std::vector<Cell> Cells{cell::StackPointer, cell::FramePointer};
  // The descriptor of scratch.
  if (!Hardware::forSubtarget(MF.getSubtarget()).StartsWithScratch)
    append_range(Cells, seq(4u));
  // What only the hardware or a kernel writes.
  append_range(Cells, seq<Cell>(audit::scalar::Temporaries, cell::Exec));
  // LLVM saves nothing in a function all of whose callers it knows.
  if (!Mask || (Callee && TargetFrameLowering::isSafeForNoCSROpt(*Callee)))
    return Cells;
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  for (unsigned Reg : seq(1u, TRI.getNumRegs()))
    if (!MachineOperand::clobbersPhysReg(Mask, Reg))
      if (const auto Own = expectedToOptional(Place::named(TRI.getName(Reg)));
          Own && Own->Is == Place::Cells && Own->Count == 1 &&
          Own->Half == RegisterHalf::Whole)
        Cells.push_back(Own->First);
  return Cells;
}

/// The cells that the function at \p Entry and its callees may write, if all
/// are known.
static std::optional<BitVector> writtenAt(const audit::Image &Object,
                                          audit::Location Entry,
                                          audit::Decoder &On) {
  BitVector Written(cell::FirstVirtual);
  std::set<audit::Location> Seen{Entry};
  for (SmallVector<audit::Location> Work{Entry}; !Work.empty();) {
    const audit::Routine Code(Object, nullptr, Work.pop_back_val(), On);
    if (!Code.Faults.empty() || Code.CallsElsewhere || Seen.size() > MaxCallees)
      return std::nullopt;
    copy_if(Code.Callees, std::back_inserter(Work),
            [&](audit::Location Own) { return Seen.insert(Own).second; });
    for (const audit::Decoded &I : Code.Code) {
      if (I.is(audit::Is::Indexed) ||
          (I.is(audit::Is::SetPc) && !Code.TailCalls.contains(I.Address) &&
           (!I.registerAt(0) ||
            I.registerAt(0)->first() != cell::ReturnAddress)))
        return std::nullopt;
      for (const audit::Operand &O : I.Registers)
        if (const Cell First = Place::firstOf(O.In);
            O.writes() && First + O.last() < Written.size())
          Written.set(First + O.first(), First + O.last() + 1);
    }
  }
  return Written.set(cell::Scc);
}

std::vector<Cell> code::changedBy(const CallSite &Site,
                                  const audit::Image &Object,
                                  audit::Decoder &On) {
  BitVector Changed(cell::FirstVirtual, true);
  if (const auto Entry =
          Object.Addresses.find(Site.Callee ? Site.Callee->getName() : "");
      Site.Callee && Entry != Object.Addresses.end() &&
      Object.Symbols.count(Entry->second))
    Changed = writtenAt(Object, Entry->second, On).value_or(Changed);
  for (Cell C : Site.Kept)
    Changed.reset(C);
  Changed.reset(cell::Exec, cell::Exec + 2).reset(cell::Mode, cell::Vgprs);
  return {Changed.set_bits_begin(), Changed.set_bits_end()};
}
