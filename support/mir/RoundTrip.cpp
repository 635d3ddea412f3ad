//===- RoundTrip.cpp - Code as the MIR parser would give it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/RoundTrip.h"
#include "support/mir/Dwords.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

/// An instruction's memory-model annotations are spelled as a label after it:
/// this, a serial number, and the prefix and suffix of each tag, between dots.
static constexpr StringLiteral AnnotationLabel = ".Lwavesel.mmra.";

/// The parser reads a label only up to a character that no identifier has.
static std::string escaped(StringRef Text) {
  std::string Result;
  for (const char C : Text)
    Result += isAlnum(C) || C == '-' ? std::string(1, C) : "$" + toHex(C);
  return Result;
}

static std::string unescaped(StringRef Text) {
  std::string Result;
  for (uint8_t Byte; !Text.empty(); Text = Text.drop_front())
    if (Text.size() > 2 && Text[0] == '$' &&
        tryGetHexFromNibbles(Text[1], Text[2], Byte)) {
      Result += Byte;
      Text = Text.drop_front(2);
    } else {
      Result += Text.front();
    }
  return Result;
}

/// In wave32 LLVM narrows an implicit vcc to vcc_lo. Its parser wants vcc, and
/// then narrows it again.
static void widenImplicitOperands(MachineInstr &MI,
                                  const TargetRegisterInfo &TRI) {
  const MCInstrDesc &Desc = MI.getDesc();
  for (MachineOperand &MO : MI.implicit_operands())
    if (MO.isReg() && MO.getReg().isPhysical() &&
        StringRef(TRI.getName(MO.getReg())) == "VCC_LO")
      for (const MCPhysReg Declared :
           MO.isDef() ? Desc.implicit_defs() : Desc.implicit_uses())
        if (TRI.isSubRegister(Declared, MO.getReg()))
          MO.setReg(Declared);
}

void wavesel::alignArgumentsAsFrame(MachineFunction &MF) {
  MachineFrameInfo &Frame = MF.getFrameInfo();
  for (const int Index : seq(Frame.getObjectIndexBegin(), 0))
    if (Frame.getObjectAlign(Index) > Frame.getMaxAlign())
      Frame.setObjectAlignment(Index, Frame.getMaxAlign());
}

void wavesel::makeParseable(MachineFunction &MF) {
  alignArgumentsAsFrame(MF);
  unsigned Serial = 0;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs()) {
      widenImplicitOperands(MI, *MF.getSubtarget().getRegisterInfo());
      if (!MI.getMMRAMetadata() || MI.getPostInstrSymbol())
        continue;
      std::string Label = formatv("{0}{1}-{2}", AnnotationLabel,
                                  MF.getFunctionNumber(), Serial++);
      for (auto [Prefix, Suffix] : MMRAMetadata(MI.getMMRAMetadata()))
        Label += "." + escaped(Prefix) + "." + escaped(Suffix);
      MI.setMMRAMetadata(MF, nullptr);
      MI.setPostInstrSymbol(MF, MF.getContext().getOrCreateSymbol(Label));
    }
}

MDNode *wavesel::annotationsOf(const MachineInstr &MI) {
  const MCSymbol *Label = MI.getPostInstrSymbol();
  StringRef Name = Label ? Label->getName() : "";
  if (!Name.consume_front(AnnotationLabel))
    return MI.getMMRAMetadata();
  LLVMContext &Context = MI.getMF()->getFunction().getContext();
  SmallVector<StringRef> Words;
  Name.split(Words, '.');
  SmallVector<Metadata *> Tags;
  for (unsigned At = 1; At + 1 < Words.size(); At += 2)
    Tags.push_back(MMRAMetadata::getTagMD(Context, unescaped(Words[At]),
                                          unescaped(Words[At + 1])));
  return Tags.size() == 1 ? cast<MDNode>(Tags.front())
                          : MDTuple::get(Context, Tags);
}

void wavesel::restoreAnnotations(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (MDNode *Own = annotationsOf(MI); Own != MI.getMMRAMetadata()) {
        MI.setPostInstrSymbol(MF, nullptr);
        MI.setMMRAMetadata(MF, Own);
      }
}

void wavesel::forgetClobbers(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  if (MRI.isSSA() && !MF.getProperties().hasNoVRegs())
    const_cast<BitVector &>(MRI.getUsedPhysRegsMask()).reset();
}

void wavesel::settleAsIfParsed(MachineFunction &MF) {
  DenseMap<const MachineBasicBlock *, unsigned> Position;
  for (auto [Index, MBB] : enumerate(MF))
    Position[&MBB] = Index;
  // Tail duplication and branch folding visit these in order.
  for (MachineBasicBlock &MBB : MF)
    sort(MBB.predecessors(), [&](const auto *A, const auto *B) {
      return Position.lookup(A) < Position.lookup(B);
    });
  MF.getSubtarget().mirFileLoaded(MF);
}

void wavesel::retypeUnusedInputs(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (const auto &[Physical, Virtual] : MRI.liveins()) {
    if (!Virtual || MRI.getType(Virtual).isValid() || !MRI.def_empty(Virtual))
      continue;
    const unsigned Bits =
        MRI.getTargetRegisterInfo()->getRegSizeInBits(Physical, MRI);
    MRI.setType(Virtual, Bits == 64
                             ? LLT::pointer(AMDGPUAS::CONSTANT_ADDRESS, 64)
                             : dwordType(Bits / 32));
  }
}
