//===- Lowerings.cpp - What a unit does for what it lacks -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/Lowerings.h"

using namespace llvm;
using namespace wavesel;

void wavesel::lower(BankLowering By, MachineInstr &MI, const GCNTarget &T,
                    MachineIRBuilder &B) {
  switch (By) {
  case BankLowering::Keep:
  case BankLowering::Drop:
    return;
  case BankLowering::WidenConstant:
    return lowering::widenConstant(MI, T, B);
  case BankLowering::Widen:
    return lowering::widen(MI, T, B);
  case BankLowering::PackBitField:
    return lowering::packBitField(MI, T, B);
  case BankLowering::ScalarProduct:
    return lowering::scalarProduct(MI, T, B);
  case BankLowering::ExpandProduct:
    return lowering::expandProduct(MI, T, B);
  case BankLowering::SplitHalves:
    return lowering::splitHalves(MI, T, B);
  case BankLowering::SplitExtension:
    return lowering::splitExtension(MI, T, B);
  case BankLowering::SplitSignExtension:
    return lowering::splitSignExtension(MI, T, B);
  case BankLowering::SplitBitCount:
    return lowering::splitBitCount(MI, T, B);
  case BankLowering::SplitBitSearch:
    return lowering::splitBitSearch(MI, T, B);
  case BankLowering::SplitReversal:
    return lowering::splitReversal(MI, T, B);
  case BankLowering::SplitProduct:
    return lowering::splitProduct(MI, T, B);
  case BankLowering::SplitBitField:
    return lowering::splitBitField(MI, T, B);
  case BankLowering::ShiftOutDword:
    return lowering::shiftOutDword(MI, T, B);
  case BankLowering::WideningProduct:
    return lowering::wideningProduct(MI, T, B);
  case BankLowering::SelectConstants:
    return lowering::selectConstants(MI, T, B);
  case BankLowering::NegateAndMax:
    return lowering::negateAndMax(MI, T, B);
  case BankLowering::CompareIndex:
    return lowering::compareIndex(MI, T, B);
  case BankLowering::IndexDwords:
    return lowering::indexDwords(MI, T, B);
  }
}
