//===- Host.td - Names of LLVM's that C++ code uses --------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM installs no AMDGPU headers, so wavesel-tblgen looks these up in libLLVM
// and writes their numbers into namespace wavesel::GCN.
//
//===----------------------------------------------------------------------===//

// The bit of an opcode's TSFlags that those of `with` have, and none of `without`.
class Kind<string name, list<string> with, list<string> without> {
  string Name = name;
  list<string> With = with;
  list<string> Without = without;
}

def Host {
  list<Kind> Kinds = [
    Kind<"SALU", ["S_MOV_B32", "S_ADD_U32"], ["V_MOV_B32_e32", "S_LOAD_DWORD_IMM"]>,
    Kind<"VALU", ["V_MOV_B32_e32", "V_CNDMASK_B32_e64"], ["S_MOV_B32"]>,
    Kind<"TRANS", ["V_RCP_F32_e32"], ["V_FRACT_F32_e32"]>,
    Kind<"LDSDIR", ["LDS_PARAM_LOAD", "LDS_DIRECT_LOAD"],
         ["V_MOV_B32_e32", "EXP", "DS_READ_B32"]>,
    Kind<"SMEM", ["S_LOAD_DWORD_IMM", "S_BUFFER_LOAD_DWORD_IMM"], ["DS_READ_B32"]>,
    // It takes derivatives, for which helper lanes must run.
    Kind<"QUAD", ["IMAGE_SAMPLE_V4_V2"], ["IMAGE_SAMPLE_L_V4_V2"]>,
    Kind<"DS", ["DS_READ_B32", "DS_SWIZZLE_B32"],
         ["S_LOAD_DWORD_IMM", "S_NOP"]>];
  list<string> Opcodes = [
    "G_AMDGPU_MAD_U64_U32", "G_AMDGPU_MAD_I64_I32", "G_AMDGPU_COPY_VCC_SCC",
    "G_AMDGPU_INTRIN_IMAGE_LOAD", "G_AMDGPU_INTRIN_IMAGE_LOAD_D16",
    "G_AMDGPU_INTRIN_IMAGE_LOAD_NORET", "G_AMDGPU_INTRIN_IMAGE_STORE",
    "G_AMDGPU_INTRIN_IMAGE_STORE_D16", "G_AMDGPU_S_BUFFER_PREFETCH",
    "S_BUFFER_PREFETCH_DATA", "G_AMDGPU_LOAD_D16_LO", "G_AMDGPU_LOAD_D16_LO_U8",
    "G_AMDGPU_LOAD_D16_LO_I8", "G_AMDGPU_LOAD_D16_HI",
    "G_AMDGPU_LOAD_D16_HI_U8", "G_AMDGPU_LOAD_D16_HI_I8",
    "GET_GROUPSTATICSIZE",
    "SI_INIT_EXEC", "S_BFM_B64", "SI_IF", "SI_ELSE", "SI_LOOP", "SI_WATERFALL_LOOP",
    "SI_KILL_I1_TERMINATOR", "SI_KILL_F32_COND_IMM_TERMINATOR", "SI_DEMOTE_I1",
    "SI_EARLY_TERMINATE_SCC0", "S_CBRANCH_EXECNZ", "S_MOV_B32_term", "S_MOV_B64_term",
    "S_XOR_B32_term", "S_XOR_B64_term",
    "S_AND_B32_term", "S_AND_B64_term", "S_ANDN2_B32_term", "S_ANDN2_B64_term",
    "S_AND_SAVEEXEC_B32", "S_AND_SAVEEXEC_B64",
    "S_OR_SAVEEXEC_B32", "S_OR_SAVEEXEC_B64",
    "S_XOR_SAVEEXEC_B32", "S_XOR_SAVEEXEC_B64",
    "V_MOV_B32_dpp", "V_MOV_B64_dpp", "V_MOV_B64_DPP_PSEUDO",
    "V_MOVRELS_B32_e32", "S_MOVRELS_B32", "S_MOVRELS_B64",
    "V_NOP_e32", "S_SETREG_IMM32_B32",
    "SI_PC_ADD_REL_OFFSET", "SI_PC_ADD_REL_OFFSET64",
    "SI_LIVE_MASK", "SI_PS_LIVE", "SI_KILL_I1_PSEUDO", "S_OR_B32_term", "S_OR_B64_term",
    "S_MOV_B32", "S_MOV_B64", "S_AND_B32", "S_AND_B64", "S_OR_B32", "S_OR_B64",
    "S_ANDN2_B32", "S_ANDN2_B64", "S_ORN2_B32", "S_ORN2_B64", "S_XOR_B32",
    "S_XOR_B64", "S_CSELECT_B32", "S_CSELECT_B64", "V_READFIRSTLANE_B32",
    "V_ADD_U16_e32", "V_ADD_U16_sdwa",
    "V_MOV_B32_e32", "V_ADD_CO_U32_e64", "V_SUB_CO_U32_e64",
    "V_CNDMASK_B32_e64", "V_CNDMASK_B32_e32", "V_ADD_F32_e32", "V_SUB_F32_e32",
    "V_SUBREV_F32_e32", "V_MUL_F32_e32", "V_MIN_F32_e32", "V_MAX_F32_e32",
    "V_FMAC_F32_e32", "V_FMAAK_F32", "V_FMAMK_F32", "V_ADD_U32_e32",
    "V_LSHLREV_B32_e32", "V_AND_B32_e32",
    "G_AMDGPU_S_MUL_I64_I32", "G_AMDGPU_S_MUL_U64_U32",
    "G_AMDGPU_FFBH_U32", "G_AMDGPU_FFBL_B32",
    "G_SI_CALL", "S_BFE_U32", "S_BFE_I32", "S_BFE_U64", "S_BFE_I64",
    "G_AMDGPU_FMED3", "G_AMDGPU_CLAMP", "V_DOT2_F32_BF16", "V_PERM_B32_e64",
    "V_LSHL_OR_B32_e64",
    "V_PK_ADD_F32", "V_PK_MUL_F32", "V_PK_FMA_F32",
    "SI_SPILL_S32_TO_VGPR", "V_MAD_MIXLO_F16",
    "V_MAD_MIXHI_F16", "V_FMA_MIXLO_F16", "V_FMA_MIXHI_F16",
    "V_FMA_MIX_F16_t16", "S_BRANCH", "S_CBRANCH_SCC1", "SI_END_CF",
    "BUFFER_WBL2", "S_WAITCNT", "S_WAITCNT_DEPCTR", "S_WAIT_LOADCNT",
    "S_WAIT_SAMPLECNT", "S_WAIT_DSCNT", "S_WAIT_EXPCNT", "S_DELAY_ALU",
    "S_WAIT_KMCNT", "S_WAITCNT_VSCNT", "S_WAIT_STORECNT", "S_WAIT_BVHCNT",
    "S_WAITCNT_soft",
    "S_WAITCNT_VSCNT_soft", "S_WAIT_DSCNT_soft", "S_WAIT_LOADCNT_soft",
    "S_WAIT_STORECNT_soft", "S_WAIT_SAMPLECNT_soft", "S_WAIT_BVHCNT_soft",
    "S_SET_VGPR_MSB", "IGLP_OPT", "SCHED_GROUP_BARRIER", "S_ADD_U64_PSEUDO",
    "V_ADD_U64_PSEUDO", "V_MOV_B64_e32", "AV_MOV_B64_IMM_PSEUDO",
    "ENTER_STRICT_WQM", "EXIT_STRICT_WQM", "WQM", "SOFT_WQM", "STRICT_WQM",
    "STRICT_WWM", "V_SET_INACTIVE_B32", "ENTER_STRICT_WWM", "EXIT_STRICT_WWM",
    "S_WQM_B32", "S_WQM_B64", "S_CMP_LG_U64", "S_MUL_HI_U32",
    "V_MUL_HI_U32_e64",
    "ATOMIC_FENCE", "S_NOP", "G_AMDGPU_WAVE_ADDRESS", "G_AMDGPU_SMED3", "G_AMDGPU_UMED3"];
  list<string> Registers = ["EXEC", "EXEC_LO", "EXEC_HI", "M0", "SCC", "SGPR_NULL", "VCC",
                            "SGPR0_SGPR1", "SGPR0_SGPR1_SGPR2_SGPR3", "SGPR32",
                            "SP_REG", "PRIVATE_RSRC_REG"];
  list<string> SubRegisters = ["sub0", "sub1", "sub0_sub1", "lo16", "hi16"];
  list<string> RegisterClasses = [
    "VGPR_16", "VGPR_32", "SGPR_32", "SReg_32",
    "SReg_32_XM0", "SReg_32_XM0_XEXEC",
    "SGPR_64", "VReg_64_Align2", "SReg_64", "SReg_64_XEXEC"];
  list<string> Banks = ["SGPR", "VGPR", "VCC", "AGPR"];
  list<string> OperandFlags = ["amdgpu-gotprel32-lo", "amdgpu-gotprel32-hi",
                               "amdgpu-gotprel64"];
  list<string> MemoryFlags = ["amdgpu-noclobber"];
}
