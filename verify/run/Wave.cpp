//===- Wave.cpp - The state of a wave -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Wave.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

SmallVector<unsigned, 64> run::lanesOf(uint64_t Mask) {
  SmallVector<unsigned, 64> Lanes;
  for (; Mask; Mask &= Mask - 1)
    Lanes.push_back(countr_zero(Mask));
  return Lanes;
}

Wave::Wave(WorkGroup &Group, unsigned Number, uint64_t ScratchBytes)
    : Group(Group), Number(Number), Size(Group.Chip.HW.WaveSize),
      Loads(Group.Chip.HW),
      ScratchBase(layout::Scratch + Number * Size * ScratchBytes) {
  constexpr uint32_t Unwritten = UnwrittenByte * 0x01010101u;
  Scalars.fill(Unwritten);
  const bool HasBanks = hardware().Gen == Generation::Gfx1250;
  Vectors.assign((HasBanks ? 4 : 2) * NumVgprs * Size, Unwritten);
  Scratch.assign(Size, {"the lane's scratch", 0,
                        std::vector<uint8_t>(ScratchBytes, UnwrittenByte)});
  write(Operand::scalar(sreg::SharedBase), 64,
        Group.Chip.SharedAperture.zextValue() << 32);
  write(Operand::scalar(sreg::PrivateBase), 64,
        Group.Chip.PrivateAperture.zextValue() << 32);
  write(Operand::scalar(sreg::ScratchAperture), 64, layout::ScratchAperture);
}

/// Dword \p Part of a register operand, or null past the end of its file, where
/// relative addressing can lead.
template <typename WaveT>
static auto *dwordOf(WaveT &W, const Operand &Op, unsigned Part,
                     unsigned Lane) {
  uint64_t Index = uint64_t(Op.Index) + Part;
  if (Op.File == Operand::Vector && Index * W.Size < W.Vectors.size())
    return &W.Vectors[Index * W.Size + Lane];
  return Op.File == Operand::Scalar && Index < sreg::Count ? &W.Scalars[Index]
                                                           : nullptr;
}

uint64_t Wave::read(const Operand &Op, unsigned Width, unsigned Lane) const {
  uint64_t Value = Op.Value;
  for (unsigned Part = 0; 32 * Part < Width; ++Part)
    if (const uint32_t *Dword = dwordOf(*this, Op, Part, Lane))
      Value |= uint64_t(*Dword) << 32 * Part;
  return Value & maskTrailingOnes<uint64_t>(Width);
}

void Wave::write(const Operand &Op, unsigned Width, uint64_t Value,
                 unsigned Lane) {
  for (unsigned Part = 0; 32 * Part < Width; ++Part)
    if (uint32_t *Dword = dwordOf(*this, Op, Part, Lane))
      *Dword = Value >> 32 * Part;
}

Term Wave::readTerm(const Operand &Op, unsigned Width, unsigned Lane) const {
  if (Width <= 64)
    return APInt(Width, read(Op, Width, Lane));
  APInt Value(Width, 0);
  for (unsigned Part = 0; 32 * Part < Width; ++Part)
    if (const uint32_t *Dword = dwordOf(*this, Op, Part, Lane))
      Value.insertBits(*Dword, 32 * Part, 32);
  return Value;
}

void Wave::writeTerm(const Operand &Op, const Term &Value, unsigned Lane) {
  for (unsigned Part = 0; 32 * Part < Value.width(); ++Part)
    if (uint32_t *Dword = dwordOf(*this, Op, Part, Lane))
      *Dword = Value.value().extractBitsAsZExtValue(32, 32 * Part);
}

void Wave::stop(RunStatus Status, std::optional<unsigned> Lane,
                const Twine &Cause) {
  if (Now == State::Stopped)
    return;
  Now = State::Stopped;
  StopStatus = Status;
  StopLane = Lane;
  StopCause = Cause.str();
}

void Wave::stopEarly(std::optional<unsigned> Lane, const Wave &Owner,
                     const Scoreboard::Load &Late) {
  stop(RunStatus::Fault, Lane,
       "missing wait for " + Owner.Loads.waitFor(Late) + ": the result of '" +
           Late.By->Text + "' at " + Group.Object.placeOf(Late.By->Address) +
           (&Owner == this ? "" : " in wave " + std::to_string(Owner.Number)) +
           " may not have arrived");
}
