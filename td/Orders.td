//===- Orders.td - Which of two rules is tried first -------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The largest piece first. One that is widened saves a second load.
def : Order<[scalar_piece_x16, scalar_piece_x8, scalar_widen_x8,
             scalar_piece_x4, scalar_piece_x3, scalar_widen_x4, scalar_piece_x2,
             scalar_piece_dword, scalar_piece_short, scalar_piece_byte,
             scalar_widen_dword]>;
def : Order<[sbuffer_piece_x16, sbuffer_piece_x8, sbuffer_piece_x4,
             sbuffer_piece_x3, sbuffer_widen_x4, sbuffer_piece_x2,
             sbuffer_piece_dword, sbuffer_piece_short, sbuffer_piece_byte]>;
def : Order<[vector_piece_x4, vector_widen_x4, vector_piece_x3, vector_piece_x2,
             vector_widen_x2, vector_piece_dword, vector_widen_dword,
             vector_piece_short, vector_piece_byte]>;
def : Order<[buffer_piece_x4, buffer_piece_x3, buffer_piece_x2,
             buffer_piece_dword, buffer_piece_short, buffer_piece_byte]>;

// A 32-bit multiply is cheaper than a wide one.
def : Order<[narrow_multiply, widening_multiply_unsigned, widening_product_mixed]>;
def : Order<[narrow_multiply, widening_multiply_signed, widening_product_mixed]>;
def : Order<[widening_product_signed, widening_product_mixed, multiply_by_signed_dword]>;

// Constants leave an address before its other terms are sorted, and those are
// sorted before they are narrowed.
def : Order<[constant_after_offset, join_constant_offsets, constant_after_base,
             uniform_term_to_base, uniform_step_to_base, narrow_lane_offsets,
             remember_sign, add_whole_product24]>;
def : Order<[gather_uniform_terms, product_with_lanes, step_by_boolean,
             add_to_high_half, add_whole_product24]>;
def : Order<[peel_wide_index, scale_terms_apart]>;
def : Order<[peel_unsigned_index, narrow_shift]>;

// A constant is better in the immediate than in a register, and an index as it
// is than truncated.
def : Order<[fold_constant, fold_element_index, fold_index, fold_small_index,
             fold_signed_index]>;
def : Order<[fold_low_half_constant, fold_index_shift]>;
def : Order<[fold_constant, fold_index_constant, fold_low_half_constant,
             fold_low_half_index]>;
def : Order<[fold_signed_constant, fold_signed_index_constant]>;
def : Order<[buffer_zero_soffset, buffer_fold_constant, buffer_split_constant,
             buffer_fold_add, buffer_split_add, buffer_uniform_addend,
             buffer_uniform_offset]>;

// A form that needs no other instruction comes before one that does, and an
// address in SGPRs before one in VGPRs.
def : Order<[sload_imm, sload_literal, sload_far_imm, sload_far, global_uniform,
             global_uniform_far, global_vaddr, global_vaddr_far, addr64_uniform,
             addr64_base, addr64_imm, addr64_soffset, flat_imm, flat_far]>;
def : Order<[sload_sgpr_imm, sload_sgpr, global_saddr, global_saddr_far,
             flat_saddr]>;
def : Order<[global_signed_saddr, global_signed_saddr_far, flat_saddr]>;
def : Order<[global_scaled_saddr, global_scaled_saddr_far, flat_saddr]>;
def : Order<[sbuffer_imm, sbuffer_literal, sbuffer_far_imm]>;
def : Order<[sbuffer_sgpr_imm, sbuffer_sgpr]>;

// One 64-bit literal before two halves, and a relocation before an add.
def : Order<[reloc_scalar, reloc_vector]>;
def : Order<[symbol_abs64, symbol_abs32, symbol_rel64, symbol_rel32]>;
def : Order<[symbol_addend_abs64, symbol_addend_abs32, symbol_addend_rel64,
             symbol_addend_rel32, pointer_add_scalar]>;

// The add that absorbs most of its operand comes first.
def : Order<[pointer_add_scalar, pointer_add_signed_scaled,
             pointer_add_signed_product, pointer_add_unsigned_scaled,
             pointer_add_unsigned_product, pointer_add_signed_bytes,
             pointer_add_wide_product, pointer_add_wide_scaled,
             pointer_add_gfx11_signed_scaled, pointer_add_gfx11_signed_product,
             pointer_add_gfx11_unsigned_scaled,
             pointer_add_gfx11_unsigned_product, pointer_add_gfx11_signed_bytes,
             pointer_add_gfx11_wide_product, pointer_add_gfx11_wide_scaled,
             pointer_add_shifted, pointer_add_vector]>;
def : Order<[add_carry, add_scalars_first, sum_of_products, shift_masked_add]>;
def : Order<[column_add, index_constant_last, add_scalar_boolean]>;
def : Order<[step_by_boolean, add_scalar_boolean]>;
def : Order<[share_bound, chain_uniform_tests]>;
def : Order<[select_of_booleans, test_boolean, test_scalar_boolean]>;
def : Order<[shift_back, clear_low_bits]>;
def : Order<[local_pointer_from_zero, local_pointer_add]>;
def : Order<[select_on_negation, subtract_if_fits, at_least_one, find_bit, select_high_half,
             choose_sign]>;

// Three operands save as much as a field, and may take a literal.
def : Order<[scalar_scaled_add, scalar_negated_logic, vector_multiply_add,
             vector_bit_select, vector_not_xor, vector_three_operands,
             vector_wide_multiply_add, vector_truth_table, vector_scaled_scalar,
             vector_bounds, field_arithmetic]>;

// The median of three constants fits both.
def : Order<[clamp_median, clamp_half_median, clamp_median_to_last]>;
