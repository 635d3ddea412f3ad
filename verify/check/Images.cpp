//===- Images.cpp - Operations on images, in both programs ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A texel is one function of the descriptors and the address, which both
// programs name alike. Writes are paired in their order.
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Images.h"
#include "verify/check/MachineReader.h"
#include "verify/check/SourceReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// What the fields of an instruction say.
struct ImageOperation {
  /// All but its channels.
  std::string name(const Hardware &HW) const {
    return formatv("{0}#{1} {2} {3} {4} {5}", Stem,
                   HW.Gen >= Generation::Gfx10 ? Dim : IsArray, IsUnnormalized,
                   Policy & 0x1f, HasHalfCoordinates, HasHalfData);
  }
  bool isAtomic() const { return StringRef(Stem).starts_with("IMAGE_ATOMIC"); }
  /// Its mask picks one channel of four texels or samples.
  bool gathers() const {
    return StringRef(Stem).starts_with("IMAGE_GATHER4") ||
           Stem == "IMAGE_MSAA_LOAD";
  }
  unsigned countChannels() const { return gathers() ? 4 : popcount(Mask); }

  std::string Stem;
  unsigned Dim;
  bool IsArray, IsUnnormalized;
  unsigned Policy, Mask;
  bool HasHalfCoordinates, HasHalfData;
};
} // namespace

/// The name of value \p Index of what \p Function reads, after \p Epoch image
/// writes and barriers in \p Block.
static std::string channelFunction(StringRef Function, const ImageOperation &Op,
                                   unsigned Padding, unsigned Index,
                                   const MachineBasicBlock &Block,
                                   unsigned Epoch) {
  unsigned Mask = Op.Mask;
  if (!Op.gathers() && !Op.isAtomic()) {
    for (; Index; --Index)
      Mask &= Mask - 1;
    Mask &= -Mask;
  }
  return formatv("{0} {1} {2} {3} {4} {5}", Function, Padding, Mask, Index,
                 Block.getNumber(), Epoch);
}

static std::string stemOfImage(StringRef Verb) {
  std::string Stem = Verb.consume_front("get") ? "IMAGE_GET_" : "IMAGE_";
  Stem += Verb.upper();
  replace(Stem, '.', '_');
  return Stem;
}

bool SourceReader::readImage(const GIntrinsic &MI) {
  StringRef Name = Intrinsic::getBaseName(MI.getIntrinsicID());
  if (!Name.consume_front("llvm.amdgcn.image."))
    return false;
  const auto [Verb, KindName] = Name.rsplit('.');
  const ImageKind *Kind = find_if(
      imageKinds(), [&, Own = KindName](auto &K) { return K.Name == Own; });
  const bool IsAtomic = Verb.starts_with("atomic"),
             Writes = IsAtomic || Verb.starts_with("store"),
             Samples = Verb.starts_with("sample") ||
                       Verb.starts_with("gather4") || Verb == "getlod";
  ArrayRef<MachineOperand> Rest(MI.explicit_uses().begin() + 1,
                                MI.explicit_uses().end());
  // Not modelled: rays, samples without a result, and a status.
  if (Kind == imageKinds().end() || Rest.end()[-2].getImm() ||
      MI.getNumExplicitDefs() != (IsAtomic || !Writes)) {
    if (Writes)
      Block->ImageWrites.push_back({&MI});
    return false;
  }
  const Register Texel = Writes ? Rest.front().getReg() : MI.getReg(0);
  const unsigned Policy = Rest.consume_back().getImm();
  Rest.consume_back();
  const bool IsUnnormalized = Samples && Rest.consume_back().getImm();

  // The descriptors come first, as the machine may pad the address.
  SourceValue Operands, Data;
  for (const MachineOperand &Use : Rest.take_back(1 + Samples))
    Operands.append(valueOf(Use.getReg()));
  Rest = Rest.drop_back(1 + Samples);
  for (unsigned Count = Writes + Verb.ends_with("cmpswap"); Count; --Count)
    Data.append(valueOf(Rest.consume_front().getReg()));
  const unsigned Width = !IsAtomic && elementWidthOf(Texel) == 16 ? 16 : 32;
  ImageOperation Op = {stemOfImage(Verb), unsigned(Kind - imageKinds().begin()),
                       Kind->IsArray, IsUnnormalized,
                       Policy & ~unsigned(IsAtomic)};
  Op.Mask = IsAtomic ? maskTrailingOnes<unsigned>(Data.bits().width() / 32)
                     : Rest.consume_front().getImm() & 15;
  Op.HasHalfData = Width == 16;

  SourceValue Parts;
  for (const MachineOperand &Use : Rest)
    Parts.push_back(scalar(Use));
  const ImageAddress Address(Op.Stem, *Kind,
                             map_to_vector(Parts, std::mem_fn(&Element::Bits)));
  Op.HasHalfCoordinates = Address.HasHalfCoordinates;
  // Before gfx10, the derivatives have the size of the coordinates.
  if (Address.HasHalfDerivatives && R.HW.Gen >= Generation::Gfx10)
    Op.Stem += "_G16";
  unsigned Padding = 0;
  for (const Term &Dword : Address.Dwords) {
    Padding |= (Dword.width() == 16) << Operands.size();
    Operands.push_back({Dword, Parts.poison()});
  }
  const std::string Function = Op.name(R.HW);
  if (auto &Seen = F.ImagePaddings[Function];
      Padding && !is_contained(Seen, Padding))
    Seen.push_back(Padding);

  if (Writes) {
    SourceValue Channels;
    for (const unsigned Index :
         seq(std::min(Op.countChannels(), Data.bits().width() / Width))) {
      const SourceValue Own = Data.slice(Width * Index, Width);
      Channels.push_back({Own.bits(), Own.poison()});
    }
    Block->ImageWrites.push_back(
        {&MI, Function + " " + utostr(Op.Mask), Operands, Channels, Known});
    Effects.append({Operands.bits(), Data.bits()});
    ++MemoryVersion;
    if (!IsAtomic)
      return true;
  }

  // A sample takes derivatives from its neighbours, which may be inactive.
  const bool HasWholeQuads =
      F.MF.getFunction().getCallingConv() == CallingConv::AMDGPU_PS &&
      Block->MBB->isEntryBlock() && !Block->Barriers;
  const auto Dwords = map_to_vector(Operands, std::mem_fn(&Element::Bits));
  Term Result;
  for (const unsigned Index : seq(widthOf(MI.getReg(0)) / Width))
    Result = concat(
        Index >= Op.countChannels()
            ? undefined(Width)
            : Table.shared(
                  channelFunction(Function, Op, Padding, Index, *Block->MBB,
                                  Block->ImageWrites.size() + Block->Barriers),
                  Width, Dwords, Known & !Operands.poison(), Block->MBB,
                  /*Divergent=*/IsAtomic || (Samples && !HasWholeQuads)),
        Result);
  define(MI.getReg(0), Result);
  return true;
}

/// Fails on a field that is not modelled.
static std::optional<ImageOperation> operationOf(const MachineOp &I,
                                                 const Hardware &HW) {
  // gfx9 has given the bit for short descriptors to 16-bit addresses.
  const bool HasOneBit = HW.Gen == Generation::Gfx9;
  if (I.hasUnknownOperand() || I[Role::Tfe] || I[Role::Lwe] ||
      (I[Role::R128] && !HasOneBit) || !I->indexOf(Role::DMask))
    return std::nullopt;
  StringRef Stem = I->Stem;
  Stem.consume_back("_NORTN");
  ImageOperation Op = {Stem.str(),
                       unsigned(I[Role::Dim]),
                       I[Role::IsArray] != 0,
                       I->indexOf(Role::SSamp) && I[Role::Unorm],
                       unsigned(I[Role::CPol]),
                       unsigned(I[Role::DMask]),
                       I[HasOneBit ? Role::R128 : Role::A16] != 0,
                       I[Role::D16] != 0};
  // On an atomic, bit 0 asks for the old value.
  if (Op.isAtomic() && (Op.Policy & 1) != I->Desc->getNumDefs())
    return std::nullopt;
  Op.Policy &= ~unsigned(Op.isAtomic());
  return Op;
}

bool MachineReader::executeImage(const MachineInstr &MI) {
  const MachineOp I(MI);
  if (I->Does != Effect::Image)
    return false;
  const Hardware &HW = Source.Env.R.HW;
  const std::optional<ImageOperation> Op = operationOf(I, HW);
  const ImageWrite *Write = nullptr;
  if (MI.mayStore() && ImageWrites++ < Block->ImageWrites.size())
    Write = &Block->ImageWrites[ImageWrites - 1];
  if (MI.mayStore() ? !Write || Write->Function.empty()
                    : !Op || !MI.getNumExplicitDefs())
    return false;

  SmallVector<Term, 16> Operands;
  for (Role Wanted : {Role::SRsrc, Role::SSamp, Role::VAddr})
    for (auto [R, Operand] : zip(I->Roles, MI.explicit_operands())) {
      const Term Value = R == Wanted ? word(Operand) : Term();
      for (unsigned Low = 0; Low < Value.width(); Low += 32)
        Operands.push_back(Value.extract(Low, 32));
    }
  const unsigned Width = Op && Op->HasHalfData ? 16 : 32,
                 Stride = HW.HasUnpackedD16 ? 32 : Width;
  const std::string Function = Op ? Op->name(HW) : "";
  if (Write) {
    const Term Data = word(MI.getOperand(MI.getNumExplicitDefs()));
    if (!Op || Write->Function != Function + " " + utostr(Op->Mask) ||
        Operands.size() < Write->Operands.size() ||
        Data.width() < Stride * Write->Data.size()) {
      report(Write->MI, MI,
             Judgement::unsupported("it is another write to an image"));
      return false;
    }
    for (auto [E, Actual] : zip(Write->Operands, Operands))
      Obligations.push_back(
          {Write->MI, &MI, nullptr, "another texel is written", E.Bits,
           Actual.trunc(E.Bits.width()), Write->Premise & !E.Poison});
    for (auto [Index, E] : enumerate(Write->Data))
      Obligations.push_back(
          {Write->MI, &MI, nullptr, "the texel's value differs", E.Bits,
           Data.extract(Stride * Index, Width), Write->Premise & !E.Poison});
    if (!MI.getNumExplicitDefs())
      return true;
  }

  const bool IsUniform = !Write && !I->indexOf(Role::SSamp) &&
                         none_of(Operands, [&](const Term &T) {
                           return Table.isDivergent(T, Block->MBB);
                         });
  // Before gfx10 the descriptor says what kind the image is, and so which
  // halves are read.
  auto Channel = [&](unsigned Index) {
    auto NameFor = [&](unsigned Padding) {
      return channelFunction(Function, *Op, Padding, Index, *Block->MBB,
                             ImageWrites + Barriers);
    };
    for (const unsigned Padding : Source.ImagePaddings.lookup(Function)) {
      SmallVector<Term, 16> Read = Operands;
      for (auto [Place, Dword] : enumerate(Read))
        if (Padding >> Place & 1)
          Dword = Dword.trunc(16);
      if (const Term Same = Pairs.shared(NameFor(Padding), Read);
          Same.isValid())
        return Same;
    }
    return shared(NameFor(0), Width, Operands, IsUniform);
  };
  Term Result = garbage(widthOf(MI.getOperand(0)));
  for (const unsigned Index :
       seq(std::min(Op->countChannels(), Result.width() / Stride)))
    Result = Result.insert(Stride * Index, Channel(Index));
  write(MI.getOperand(0), {Result});
  return true;
}
