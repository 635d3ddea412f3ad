//===- ExpandEnvironment.cpp - The mode register and the frame ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "td/Tables.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// The operand of s_getreg and s_setreg for the low \p Bits of MODE.
static constexpr unsigned modeField(unsigned Bits) {
  return 1 | (Bits - 1) << 11;
}

/// MODE starts with two bits for the rounding of floats, and two for that of
/// halves and doubles. Where they agree, llvm.get.rounding gives C's number.
/// The twelve other pairs count from 8, which here is 4, to fit four bits.
static constexpr unsigned packedRounding(unsigned Mode) {
  const unsigned Float = Mode % 4, Other = Mode / 4;
  return Float == Other ? (Float + 1) % 4
                        : 4 + 3 * Float + Other - (Other > Float);
}

/// Entry \p Index of sixteen that have four bits each.
static Value *lookUp(uint64_t Table, Value *Index, IRBuilder<> &B) {
  Value *Shift = B.CreateZExt(B.CreateShl(Index, 2), B.getInt64Ty());
  return B.CreateAnd(
      B.CreateTrunc(B.CreateLShr(B.getInt64(Table), Shift), B.getInt32Ty()),
      15);
}

static Value *getRounding(IRBuilder<> &B) {
  uint64_t Table = 0;
  for (unsigned Mode : seq(16U))
    Table |= uint64_t(packedRounding(Mode)) << 4 * Mode;
  Value *Packed = lookUp(
      Table,
      B.CreateIntrinsic(Intrinsic::amdgcn_s_getreg, B.getInt32(modeField(4))),
      B);
  Value *Mixed = B.CreateAdd(Packed, B.getInt32(4));
  return B.CreateSelect(B.CreateICmpULT(Packed, B.getInt32(4)), Packed, Mixed);
}

static Value *setRounding(Value *Number, IRBuilder<> &B) {
  uint64_t Table = 0;
  for (unsigned Mode : seq(16U))
    Table |= uint64_t(Mode) << 4 * packedRounding(Mode);
  Value *Mixed = B.CreateAnd(B.CreateSub(Number, B.getInt32(4)), 15);
  Value *Packed =
      B.CreateSelect(B.CreateICmpULT(Number, B.getInt32(4)), Number, Mixed);
  return B.CreateIntrinsic(
      Intrinsic::amdgcn_s_setreg,
      {B.getInt32(modeField(4)), lookUp(Table, Packed, B)});
}

/// Rounding, denormals, clamping and IEEE mode are bits 0 to 9, the enabled
/// exceptions bits 12 to 18, and from gfx9 the overflow of halves bit 23.
static Value *getMode(IRBuilder<> &B, const Processor &CPU) {
  const uint32_t Mask =
      0x3ff | 0x7f << 12 | uint32_t(CPU.has(Feature::Gfx9Insts)) << 23;
  return B.CreateAnd(B.CreateIntrinsic(Intrinsic::amdgcn_s_getreg,
                                       B.getInt32(modeField(bit_width(Mask)))),
                     Mask);
}

static Value *expand(IntrinsicInst &Call, const MCSubtargetInfo &STI) {
  IRBuilder<> B(&Call);
  Type *Ty = Call.getType();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::get_rounding:
    return getRounding(B);
  case Intrinsic::set_rounding:
    return setRounding(Call.getArgOperand(0), B);
  case Intrinsic::get_fpmode:
    return Ty->isIntegerTy(32) ? getMode(B, Processor(STI)) : nullptr;
  case Intrinsic::stackaddress:
    return Ty->getPointerAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS
               ? B.CreateStackSave()
               : nullptr;
  case Intrinsic::readsteadycounter:
    // A chip that has no such counter reads zero.
    return STI.checkFeatures("-gfx8-insts") ? B.getInt64(0) : nullptr;
  case Intrinsic::get_dynamic_area_offset:
    return Constant::getNullValue(Ty);
  // A test that link-time optimization has left holds, and the others are for
  // tools that no GPU has.
  case Intrinsic::type_test:
  case Intrinsic::public_type_test:
  case Intrinsic::codeview_annotation:
  case Intrinsic::pseudoprobe:
  case Intrinsic::xray_customevent:
  case Intrinsic::xray_typedevent:
    return B.getTrue();
  default:
    return nullptr;
  }
}

bool wavesel::expandEnvironment(Function &F, const MCSubtargetInfo &STI) {
  return replaceEach(F, [&](Instruction &I) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    return Call ? expand(*Call, STI) : nullptr;
  });
}
