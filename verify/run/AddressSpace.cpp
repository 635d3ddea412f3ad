//===- AddressSpace.cpp - Global memory -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/AddressSpace.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

bool Region::read(uint64_t Address, MutableArrayRef<uint8_t> Into) const {
  if (!holds(Address, 1) ||
      Address + Into.size() >
          alignTo(Base + Data.size(), bit_ceil(Into.size())))
    return false;
  ArrayRef<uint8_t> Inside =
      ArrayRef(Data).drop_front(Address - Base).take_front(Into.size());
  std::fill(copy(Inside, Into.begin()), Into.end(), 0);
  return true;
}

std::string Region::describe(uint64_t Address) const {
  return formatv("offset {0} of {1}, which has {2} bytes",
                 static_cast<int64_t>(Address - Base), Name, Data.size());
}

Region &AddressSpace::add(Region New) {
  uint64_t Base = New.Base;
  return Regions[Base] = std::move(New);
}

Region &AddressSpace::nearest(uint64_t Address) {
  auto Above = Regions.upper_bound(Address);
  if (Above == Regions.begin())
    return Above->second;
  Region &Below = std::prev(Above)->second;
  if (Above == Regions.end() || Below.holds(Address, 1) ||
      Address - Below.Base - Below.Data.size() < Above->first - Address)
    return Below;
  return Above->second;
}
