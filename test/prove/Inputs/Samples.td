// The selector's records and some more, for a second build of the tool. Rules
// named right_* must be proved, and the others must not.

include "Wavesel.td"

defvar Compare = Generic<"G_ICMP", 1>;
defvar Choose = Generic<"G_SELECT", 32>;
defvar SignInReg = Generic<"G_SEXT_INREG", 32>;
defvar MadGeneric = Generic<"G_AMDGPU_MAD_U64_U32", 64>;
defvar ScalarAdd = Machine<"S_ADD_I32", 32>;
defvar ScalarShift = Machine<"S_LSHR_B32", 16>;
defvar VectorAdd = Machine<"V_ADD_U32_e64", 32>;
defvar VectorChoose = Machine<"V_CNDMASK_B32_e64", 32>;
defvar VectorBelow = Machine<"V_CMP_LT_U32_e64", 1>;
defvar CountLanes = Machine<"V_MBCNT_LO_U32_B32_e64", 32>;
defvar PredicateULT = 36;

def right_any_extend : Combine {
  let Match = (G_ANYEXT<64> (G_TRUNC<32> s64:$x));
  let Emit = (Value $x);
}

def wrong_any_extend : Combine {
  let Match = (G_ZEXT<64> s32:$x);
  let Emit = (G_ANYEXT<64> $x);
}

def right_sign_in_register : Combine {
  let Match = (SignInReg s32:$x, 16);
  let Emit = (G_SEXT<32> (G_TRUNC<16> $x));
}

def right_multiply_add : Combine {
  let Match = (MadGeneric s32:$x, 4, s64:$y);
  let Emit = (G_ADD<64> (G_SHL<64> (G_ZEXT<64> $x), (G_CONSTANT<32> 2)), $y);
}

def right_flag : Combine {
  let Match = (G_ZEXT<64> (G_ADD<32>:$sum s32:$x, s32:$y));
  let When = [(HasNUW $sum)];
  let Emit = (G_ADD<64> (G_ZEXT<64> $x), (G_ZEXT<64> $y));
  let Ends = "narrow_add leaves no flag";
}

def wrong_flag : Combine {
  let Match = (G_ZEXT<64> (G_ADD<32>:$sum s32:$x, s32:$y));
  let When = [(HasNSW $sum)];
  let Emit = (G_ADD<64> (G_ZEXT<64> $x), (G_ZEXT<64> $y));
  let Ends = "narrow_add leaves no flag";
}

// The value is right, but a select hides the poison of the side not taken.
def wrong_poison : Combine {
  let Match = (Choose (Compare PredicateULT, s32:$x, 0), s32:$y, 0);
  let Emit = (G_AND<32> $y, (G_CONSTANT<32> 0));
}

// Poison that is frozen twice need not give one value.
defvar Freeze = Generic<"G_FREEZE", 32>;

// The sum may have a flag, which makes poison of it where it was not chosen.
def wrong_kept_flag : Combine {
  let Match = (Choose (Compare PredicateULT, s32:$x, 9),
                      (G_ADD<32>:$next s32:$x, 1), 0x7777);
  let Emit = (G_OR<32> (G_AND<32> $next, (G_CONSTANT<32> 0)),
                       (Choose (Compare PredicateULT, $x, (G_CONSTANT<32> 9)), $next,
                               (G_CONSTANT<32> 0x7777)));
  let Ends = "it is never run";
}

def wrong_freeze : Combine {
  let Match = (Freeze s32:$x);
  let Emit = (G_OR<32> (Freeze $x), (Freeze $x));
  let Ends = "it is never run";
}

def right_select : Select {
  let Match = (Choose:$result (Compare PredicateULT, s32:$a, s32:$b), s32:$x,
                              s32:$y);
  let When = [(Not (IsScalar $result))];
  let Emit = (VectorChoose 0, $y, 0, $x, (VectorBelow $a, $b));
}

def right_vector_add : Select {
  let Match = (G_ADD<32>:$sum s32:$x, c32:$c);
  let When = [(Not (IsScalar $sum))];
  let Emit = (VectorAdd $x, $c, 0);
}

def wrong_bank : Select {
  let Match = (G_ADD<32> s32:$x, s32:$y);
  let When = [(IsScalar $x)];
  let Emit = (ScalarAdd $x, $y);
}

// The high half of a constant's register is as open as any other.
def wrong_narrow_constant : Select {
  let Match = (G_ZEXT<32> (G_AND<16> s16:$x, c16:$mask));
  let When = [(IsScalar $x)];
  let Emit = (Machine<"S_AND_B32", 32> $x, $mask);
}

// The high half of the register is shifted in.
def wrong_high_half : Select {
  let Match = (G_LSHR<16> s16:$x, 1);
  let When = [(IsScalar $x)];
  let Emit = (ScalarShift $x, 1);
}

def wrong_wrapping_add : Fold {
  let Match = (Pointer s64:$base, (G_ADD<32> s32:$x, c32:$d), c64:$c,
                       c64:$inside);
  let Emit = (Pointer $base, $x, (Plus $c, $d), $inside);
}

def wrong_units : Address {
  let Chips = [gfx6];
  let Match = (Pointer s64:$base, None, c64:$c, c64:$inside);
  let When = [(IsScalar $base), (Equal $c, 16)];
  let Emit = (SLoadImm $base, $c);
}

def wrong_size : Split<VectorBufferUnit, 12> {
  let When = [(Not (IsAtomic)), (AtLeast (Size), 12)];
}

def never_applies : Combine {
  let Match = (G_ADD<32> s32:$x, c32:$c);
  let When = [(Below $c, 4), (Below 8, $c)];
  let Emit = (Value $x);
}

def no_semantics : Select {
  let Match = (G_ADD<32> s32:$x, s32:$y);
  let Emit = (CountLanes $x, $y);
}

// True, and far beyond a SAT solver.
defvar Divide = Generic<"G_UDIV", 64>;
def too_hard : Combine {
  let Match = (Divide (Divide s64:$x, s64:$y), s64:$z);
  let Emit = (Divide (Divide $x, $z), $y);
  let Ends = "it never does, and no test divides twice";
}

def needless_guard : Combine {
  let Match = (G_ADD<32> s32:$x, 0);
  let When = [(IsScalar $x)];
  let Emit = (Value $x);
}

// Right in every lane, but no instruction copies a VGPR to an SGPR.
def wrong_result_bank : Select {
  let Needs = [Gfx9Insts];
  let Match = (G_XOR<32> s32:$x, s32:$y);
  let Emit = (Machine<"V_XOR_B32_e64", 32> $x, $y);
}

def right_for_types : Combine {
  let Types = [s16, s32, v2s16];
  let Match = (G_SUB<OfT> (Commuted<G_ADD<OfT>> T:$x, T:$y), $y);
  let Emit = (Value $x);
}

// The carry of the low half would reach the high one.
def wrong_packed_add : Select {
  let Needs = [Gfx9Insts];
  let Match = (Packed<G_ADD<16>>:$sum v2s16:$x, v2s16:$y);
  let When = [(Not (IsScalar $sum))];
  let Emit = (VectorAdd $x, $y, 0);
}

def right_packed_double : Combine {
  let Match = (Packed<G_MUL<16>> v2s16:$x, 0x20002);
  let Emit = (Packed<G_SHL<16>> $x, (G_CONSTANT<32> 0x10001));
}

def right_float_signs : Combine {
  let Types = [s16, s32, s64];
  let Match = (G_FMUL<OfT> (G_FNEG<OfT> T:$x), (G_FNEG<OfT> T:$y));
  let Emit = (G_FMUL<OfT> $x, $y);
}

def right_float_modifier : Select {
  let Match = (G_FSUB<32>:$result s32:$x, (G_FABS<32> s32:$y));
  let When = [(Not (IsScalar $result))];
  let Emit = (Machine<"V_ADD_F32_e64", 32> 0, $x, 3, $y, 0, 0);
}

// -0 + 0 is +0.
def wrong_float_zero : Combine {
  let Match = (G_FADD<32> s32:$x, (G_FCONSTANT<32> 0));
  let Emit = (Value $x);
}

def : Order<[wrong_any_extend, right_flag, wrong_flag]>;
def : Order<[shift_masked_add, right_vector_add, wrong_bank, no_semantics]>;
def : Order<[fold_low_half_index, wrong_wrapping_add]>;
def : Order<[step_by_carry, right_select]>;
def : Order<[flat_far, wrong_units]>;
def : Order<[buffer_piece_byte, wrong_size]>;
def : Order<[scalar_when_false, wrong_poison, wrong_kept_flag]>;
def : Order<[unread_extension, right_sign_in_register]>;
def : Order<[step_by_boolean, never_applies]>;
def : Order<[add_scalar_boolean, never_applies, needless_guard]>;
def : Order<[subtract_if_fits, right_for_types]>;
def : Order<[multiply_add_once, right_multiply_add]>;
