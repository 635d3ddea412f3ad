//===- Intrinsics.cpp - Intrinsics that are one instruction ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Intrinsics.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

const AluOp *wavesel::instructionOf(Intrinsic::ID ID, unsigned From,
                                    unsigned To) {
  using namespace Intrinsic;
  // A stem that ends in _F takes the width of the first operand.
  static constexpr std::pair<Intrinsic::ID, StringLiteral> Rows[] = {
      {amdgcn_mul_u24, "V_MUL_U32_U24"},
      {amdgcn_mul_i24, "V_MUL_I32_I24"},
      {amdgcn_mulhi_u24, "V_MUL_HI_U32_U24"},
      {amdgcn_mulhi_i24, "V_MUL_HI_I32_I24"},
      {amdgcn_ubfe, "V_BFE_U32"},
      {amdgcn_sbfe, "V_BFE_I32"},
      {amdgcn_perm, "V_PERM_B32"},
      {amdgcn_alignbyte, "V_ALIGNBYTE_B32"},
      {amdgcn_sad_u8, "V_SAD_U8"},
      {amdgcn_sad_u16, "V_SAD_U16"},
      {amdgcn_sad_hi_u8, "V_SAD_HI_U8"},
      {amdgcn_msad_u8, "V_MSAD_U8"},
      {amdgcn_sffbh, "V_FFBH_I32"},
      {amdgcn_rcp, "V_RCP_F"},
      {amdgcn_rsq, "V_RSQ_F"},
      {amdgcn_sqrt, "V_SQRT_F"},
      {amdgcn_exp2, "V_EXP_F"},
      {amdgcn_log, "V_LOG_F"},
      {amdgcn_sin, "V_SIN_F"},
      {amdgcn_cos, "V_COS_F"},
      {amdgcn_fract, "V_FRACT_F"},
      {amdgcn_frexp_mant, "V_FREXP_MANT_F"},
      {amdgcn_frexp_exp, "V_FREXP_EXP_I32_F"},
      {amdgcn_frexp_exp, "V_FREXP_EXP_I16_F"},
      {amdgcn_fmed3, "V_MED3_F"},
      {amdgcn_cubeid, "V_CUBEID_F"},
      {amdgcn_cubesc, "V_CUBESC_F"},
      {amdgcn_cubetc, "V_CUBETC_F"},
      {amdgcn_cubema, "V_CUBEMA_F"},
      {amdgcn_fmul_legacy, "V_MUL_LEGACY_F"},
      {amdgcn_fmad_ftz, "V_MAD_F"},
      {amdgcn_div_fmas, "V_DIV_FMAS_F"},
      {amdgcn_div_fixup, "V_DIV_FIXUP_F"},
      {amdgcn_cvt_pkrtz, "V_CVT_PKRTZ_F16_F"}};
  for (auto [Own, Stem] : Rows)
    if (Own == ID)
      if (const AluOp *Row = findAluOp(
              Stem.ends_with("_F") ? (Stem + Twine(From)).str() : Stem.str());
          Row && Row->Width == To)
        return Row;
  return nullptr;
}

std::string wavesel::stemOf(Intrinsic::ID ID) {
  std::string Stem =
      "V_" + Intrinsic::getBaseName(ID).split("amdgcn.").second.upper();
  replace(Stem, '.', '_');
  return Stem;
}
