//===- Kernels.cpp - What a launch needs to know of a kernel --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/interpret/Interpreter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static Parameter parameterOf(const Argument &A, uint64_t After) {
  const DataLayout &DL = A.getParent()->getDataLayout();
  Type *Ty = A.hasByRefAttr() ? A.getParamByRefType() : A.getType();
  const Align Alignment = DL.getValueOrABITypeAlignment(
      A.hasByRefAttr() ? A.getParamAlign() : std::nullopt, Ty);
  return {!Ty->isPointerTy() ? "by_value"
          : Ty->getPointerAddressSpace() == AMDGPUAS::LOCAL_ADDRESS
              ? "dynamic_shared_pointer"
              : "global_buffer",
          alignTo(After, Alignment), DL.getTypeAllocSize(Ty)};
}

/// Those of code object 5 and later that are not zero.
static std::vector<Parameter> hiddenParameters(uint64_t First) {
  std::vector<Parameter> All{{"grid_dims", First + 64, 2},
                             {"dynamic_lds_size", First + 120, 4}};
  for (auto [Axis, Letter] : enumerate(StringRef("xyz"))) {
    All.push_back({std::string("block_count_") + Letter, First + 4 * Axis, 4});
    All.push_back(
        {std::string("group_size_") + Letter, First + 12 + 2 * Axis, 2});
    All.push_back(
        {std::string("remainder_") + Letter, First + 18 + 2 * Axis, 2});
  }
  return All;
}

static Kernel kernelOf(const Function &F, unsigned WaveSize) {
  Kernel K;
  K.Name = F.getName();
  uint32_t &Bytes = K.Descriptor.kernarg_size;
  for (const Argument &A : F.args()) {
    const Parameter &P = K.Explicit.emplace_back(parameterOf(A, Bytes));
    Bytes = std::min<uint64_t>(P.Offset + P.Bytes, UINT32_MAX);
  }
  const auto *Version = mdconst::dyn_extract_or_null<ConstantInt>(
      F.getParent()->getModuleFlag("amdhsa_code_object_version"));
  if (!Version || Version->getZExtValue() >= 500)
    K.Hidden = hiddenParameters(alignTo(Bytes, 8));

  auto Attribute = [&](StringRef Name) {
    return F.getFnAttribute(Name).getValueAsString();
  };
  for (unsigned Own : {32, 64})
    if (Attribute("target-features").contains("+wavefrontsize" + utostr(Own)))
      WaveSize = Own;
  if (WaveSize == 32)
    K.Descriptor.kernel_code_properties =
        amdhsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32;
  if (!to_integer(Attribute("amdgpu-flat-work-group-size").split(',').second,
                  K.MaxGroupSize))
    K.MaxGroupSize = 1024;
  if (const MDNode *Sizes = F.getMetadata("reqd_work_group_size"))
    for (auto [Size, Given] : zip(K.RequiredGroup.emplace(), Sizes->operands()))
      if (const auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Given))
        Size = Number->getLimitedValue(UINT32_MAX);
  return K;
}

CodeObject interpret::kernelsOf(const Module &M, const Hardware &HW) {
  CodeObject Object{HW};
  for (const Function &F : M)
    if (!F.isDeclaration() && F.hasKernelCallingConv())
      Object.Kernels.push_back(kernelOf(F, HW.WaveSize));
  return Object;
}
