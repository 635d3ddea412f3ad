//===- Trim.cpp - Loading only the dwords that are read -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Trim.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// A register that holds one dword of a loaded value.
struct Reader {
  Register Part;
  unsigned Index;
};
} // namespace

/// Those that are used, or none if \p Value is also read in another way.
static SmallVector<Reader> findReaders(Register Value,
                                       const MachineRegisterInfo &MRI) {
  SmallVector<Reader> Found;
  for (const MachineInstr &User : MRI.use_nodbg_instructions(Value)) {
    if (!isa<GUnmerge, GTrunc>(User) ||
        MRI.getType(User.getOperand(0).getReg()) != S32)
      return {};
    for (auto [Index, Part] : enumerate(User.defs()))
      if (!MRI.use_nodbg_empty(Part.getReg()))
        Found.push_back({Part.getReg(), unsigned(Index)});
  }
  return Found;
}

static bool trim(GLoad &Load, const GCNTarget &T, Matcher &Rules) {
  const Register Value = Load.getDstReg(), Base = Load.getPointerReg();
  const std::optional<Access> A = Access::of(Load);
  if (!A || !Load.isSimple() || A->bits() <= 32 || Rules.isScalar(Base))
    return false;
  const SmallVector<Reader> Readers = findReaders(Value, T.MRI);
  if (Readers.empty())
    return false;
  const auto Indices = map_range(Readers, std::mem_fn(&Reader::Index));
  const unsigned First = *min_element(Indices),
                 Count = *max_element(Indices) - First + 1;
  AccessTraits Traits = A->traits(T);
  if (4 * Count == Traits.Size)
    return false;
  Traits.Size = 4 * Count;
  Traits.Alignment = MinAlign(Traits.Alignment, 4 * First);
  Rules.focus(Load, Traits);
  if (Rules.split(Unit::VectorPointerUnit).size() != 1)
    return false;

  MachineIRBuilder B(Load);
  B.setMMRAMetadata(Load.getMMRAMetadata());
  Register Place;
  B.materializeObjectPtrOffset(Place, Base, S64, 4 * First);
  const LLT Ty = dwordType(Count);
  const Dwords Parts = toDwords(
      B, B.buildLoad(Ty, Place,
                     *T.MF.getMachineMemOperand(&Load.getMMO(), 4 * First, Ty))
             .getReg(0));
  for (const auto [Part, Index] : Readers)
    for (MachineOperand &Use : make_early_inc_range(T.MRI.use_operands(Part)))
      Use.setReg(Parts[Index - First]);
  for (MachineInstr *User :
       to_vector(make_pointer_range(T.MRI.use_nodbg_instructions(Value))))
    eraseInstr(*User, T.MRI);
  return true;
}

bool wavesel::trimLoads(const GCNTarget &T, Matcher &Rules) {
  SmallVector<GLoad *> Loads;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (auto *Load = dyn_cast<GLoad>(&MI))
        Loads.push_back(Load);
  bool Changed = false;
  for (GLoad *Load : Loads)
    Changed |= trim(*Load, T, Rules);
  return Changed;
}
