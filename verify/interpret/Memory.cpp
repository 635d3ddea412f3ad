//===- Memory.cpp - Bytes that know who has touched them ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/interpret/Memory.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::interpret;
using run::Region;

static constexpr uint64_t Gap = 1 << 12;

bool Moment::precedes(const Moment &Now) const {
  return Group == Never ||
         (Group == Now.Group && (Item == Now.Item || Barriers < Now.Barriers ||
                                 (Wave == Now.Wave && Fences < Now.Fences)));
}

void Moment::join(const Moment &Now) {
  if (precedes(Now))
    *this = Now;
  else
    *this = {Group == Now.Group ? Group : Several,
             Wave == Now.Wave ? Wave : Several, Several, Now.Barriers,
             Now.Fences};
}

static uint64_t apertureOf(unsigned Space) {
  return Make_64(Space == AMDGPUAS::LOCAL_ADDRESS     ? SharedAperture
                 : Space == AMDGPUAS::PRIVATE_ADDRESS ? PrivateAperture
                                                      : 0,
                 0);
}

static bool isTransient(uint64_t Address) {
  return Hi_32(Address) == SharedAperture || Hi_32(Address) == PrivateAperture;
}

static bool isVariable(uint64_t Address) {
  return Address >= run::layout::Program &&
         Address < run::layout::KernelArguments;
}

uint64_t Access::flatAddress(const Datum &Pointer, unsigned Space, Halt &Stop) {
  if (Space == AMDGPUAS::REGION_ADDRESS ||
      Space > AMDGPUAS::CONSTANT_ADDRESS_32BIT)
    Stop.unknown();
  return apertureOf(Space) | Stop.need(Pointer, "the address");
}

Memory::Memory(run::AddressSpace &Regions, uint64_t LocalBytes, Halt &Stop)
    : Regions(Regions), Stop(Stop), NextLocal(alignTo(LocalBytes, Gap) + Gap) {
  Regions.add({"dynamic LDS", apertureOf(AMDGPUAS::LOCAL_ADDRESS),
               std::vector<uint8_t>(LocalBytes)});
}

uint64_t Memory::allocate(unsigned Space, uint64_t Size, const Twine &Name) {
  Allocated = SaturatingAdd(Allocated, Size, Gap);
  if (Allocated > run::MaxMemoryBytes) {
    Stop.because(run::RunStatus::Unsupported,
                 "its variables exceed the limit of " +
                     Twine(run::MaxMemoryBytes >> 20) + " MiB");
    return 0;
  }
  uint64_t &Next = Space == AMDGPUAS::LOCAL_ADDRESS     ? NextLocal
                   : Space == AMDGPUAS::PRIVATE_ADDRESS ? NextPrivate
                                                        : NextGlobal;
  Regions.add(
      {Name.str(), apertureOf(Space) | Next, std::vector<uint8_t>(Size)});
  return std::exchange(Next, Next + alignTo(Size, Gap) + Gap);
}

/// Null if the access faults.
Region *Memory::find(const Access &A, uint64_t Size, bool Writes) {
  Region &R = Regions.nearest(A.Address);
  if (A.Address + Size > A.End)
    Stop.unknown();
  else if (!R.holds(A.Address, Size) || (Writes && !R.IsWritable))
    Stop.fault("out-of-range " + Twine(Writes ? "store" : "load") + " of " +
               Twine(Size) + " bytes at " + R.describe(A.Address));
  else if (!isAligned(A.Alignment, A.Address))
    Stop.fault("it promises an alignment that " + R.describe(A.Address) +
               ", lacks");
  return Stop ? nullptr : &R;
}

Memory::Byte &Memory::byteAt(const Region &R, const Access &A,
                             uint64_t Offset) {
  const uint64_t Address = A.Address + Offset;
  if (isTransient(Address))
    return Transient[{Address,
                      Hi_32(Address) == PrivateAperture ? A.When.Item : 0}];
  const uint8_t Given = R.Data[Address - R.Base];
  return Global.try_emplace({Address, 0}, Byte{uint8_t(~Given), Given})
      .first->second;
}

Scalar Memory::load(const Access &A, uint64_t Size) {
  Scalar Bits(8 * Size);
  const Region *R = Size ? find(A, Size, /*Writes=*/false) : nullptr;
  for (uint64_t Offset : seq(R ? Size : 0)) {
    Byte &B = byteAt(*R, A, Offset);
    Bits.Zero.insertBits(B.Zero, 8 * Offset, 8);
    Bits.One.insertBits(B.One, 8 * Offset, 8);
    if (A.IsOrdered)
      continue;
    if (!B.Written.precedes(A.When))
      Stop.fault("it races with a store to " + R->describe(A.Address + Offset));
    B.Read.join(A.When);
  }
  return Bits;
}

void Memory::store(const Access &A, const Scalar &Bits) {
  const uint64_t Size = Bits.getBitWidth() / 8;
  Region *R = Size ? find(A, Size, /*Writes=*/true) : nullptr;
  for (uint64_t Offset : seq(R ? Size : 0)) {
    Byte &B = byteAt(*R, A, Offset);
    const uint8_t Zero = Bits.Zero.extractBitsAsZExtValue(8, 8 * Offset),
                  One = Bits.One.extractBitsAsZExtValue(8, 8 * Offset);
    // The order of a store that changes nothing matters only to later ones.
    if (Zero == B.Zero && One == B.One && !B.Written.precedes(A.When)) {
      B.Read.join(A.When);
      continue;
    }
    if (!A.IsOrdered && (Zero != B.Zero || One != B.One) &&
        (!B.Written.precedes(A.When) || !B.Read.precedes(A.When)))
      Stop.fault("it races with an access to " +
                 R->describe(A.Address + Offset));
    if (!A.IsOrdered)
      B.Written = A.When;
    B.Zero = Zero;
    B.One = R->Data[A.Address + Offset - R->Base] = One;
  }
}

void Memory::forget(const Access &A) {
  const Region &R = Regions.nearest(A.Address);
  for (uint64_t Offset : seq(R.Data.size()))
    Transient.erase({R.Base + Offset, A.When.Item});
}

void Memory::endGroup() { Transient.clear(); }

void Memory::checkResults() {
  uint64_t First = UINT64_MAX;
  for (const auto &[Key, B] : Global)
    if (uint8_t(B.Zero ^ B.One) != 0xff && !isVariable(Key.first))
      First = std::min(First, Key.first);
  if (First != UINT64_MAX)
    Stop.fault("it leaves an undefined value at " +
               Regions.nearest(First).describe(First));
}
