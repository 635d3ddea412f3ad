//===- Bounds.td - Limits of integers ----------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The legalizer limits the exponent of a half, whatever it knows of that.
def drop_limit : Combine {
  let Cases = [
    Case<(Generic<"G_SMAX", 32> s32:$x, c32:$c), (Value $x), [], [], [],
         [(Not (Less (SMin $x), (Signed32 $c)))]>,
    Case<(Generic<"G_SMIN", 32> s32:$x, c32:$c), (Value $x), [], [], [],
         [(Not (Less (Signed32 $c), (SMax $x)))]>];
}

// The optimizer makes the upper limit of a clamp unsigned. A median needs both
// limits of one kind.
def signed_upper_limit : Combine {
  let Types = [s16, s32];
  let Match = (Generic<"G_UMIN", OfT>
                  (Generic<"G_SMAX", OfT>:$raised T:$x, cT:$low), cT:$high);
  let When = [(Below (BitOr $low, $high), (PowerOf2 (Minus (BitsOfT), 1)))];
  // found_clamp takes the commonest.
  let Prefer = [(IsSpare $raised), (Any (NotEqual $low, 0), (Equal (BitsOfT), 16))];
  let Emit = (Generic<"G_SMIN", OfT> $raised, $high);
}

// Of two numbers with one bound, only the nearer decides. That spares the scalar
// unit a wait for both compares.
class SharedBound<int predicate, string sign, bit isLess> {
  Generic Compare = Generic<"G_ICMP", 1>;
  list<Case> List = !foreach(logic, ["AND", "OR"],
    Case<(Generic<"G_" # logic, 1> (Compare:$first predicate, s32:$x, s32:$bound),
                                   (Compare:$second predicate, s32:$y, s32:$bound)),
         (Compare predicate,
                  (Generic<"G_" # sign # !if(!eq(!eq(logic, "AND"), isLess),
                                             "MAX", "MIN"), 32> $x, $y),
                  $bound)>);
}

def share_bound : Combine {
  let Prefer = [(IsSpare $first), (IsSpare $second), (IsNear $first),
                (IsNear $second), (Not (IsScalar $x)), (Not (IsScalar $y))];
  let Cases = !listflatten(!foreach(n, !range(8),
    SharedBound<!add(34, n), !if(!lt(n, 4), "U", "S"), !ne(!and(n, 2), 0)>.List));
}
