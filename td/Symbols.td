//===- Symbols.td - Addresses of symbols -------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A preemptible symbol never gets here: the legalizer loads its address from
// the GOT, where no addend can join it.
//
//===----------------------------------------------------------------------===//

def Abs32Lo : Relocation<"amdgpu-abs32-lo">;
def Abs32Hi : Relocation<"amdgpu-abs32-hi">;
def Abs64 : Relocation<"amdgpu-abs64">;
def Rel32Lo : Relocation<"amdgpu-rel32-lo">;
def Rel32Hi : Relocation<"amdgpu-rel32-hi">;
def Rel64 : Relocation<"amdgpu-rel64">;

def S_MOV_B32 : Machine<"S_MOV_B32", 32>;
def S_MOV_B64 : Machine<"S_MOV_B64", 64>;
def SI_PC_ADD_REL_OFFSET : Machine<"SI_PC_ADD_REL_OFFSET", 64>;
def SI_PC_ADD_REL_OFFSET64 : Machine<"SI_PC_ADD_REL_OFFSET64", 64>;

def reloc_scalar : Select {
  let Match = (Value reloc32:$symbol);
  let Prefer = [(IsScalar $symbol)];
  let Emit = (S_MOV_B32 (Abs32Lo $symbol, 0));
}

def reloc_vector : Select {
  let Match = (Value reloc32:$symbol);
  let When = [(Not (IsScalar $symbol))];
  let Emit = (V_MOV_B32 (Abs32Lo $symbol, 0));
}

// Only amdhsa's relocations have an addend field. Elsewhere the addend sits in
// the instruction's 32-bit literal, and with it up to 24 bytes of distance from
// s_getpc; loaders differ on whether it is signed.
def AddendFits : Define<(params $c),
  (Any (All (Has HsaOS), (AtMost (Negate $c), 0x40000000)),
       (AtMost $c, 0x40000000))>;

multiclass SymbolAddress<dag pattern, dag addend, list<dag> when> {
  let Match = pattern in {
    let Needs = [AbsoluteOS, Literal64], When = when in
    def _abs64 : Select { let Emit = (S_MOV_B64 (Abs64 $symbol, addend)); }

    let Needs = [AbsoluteOS], When = when in
    def _abs32 : Select {
      let Emit = (G_MERGE_VALUES<64> (S_MOV_B32 (Abs32Lo $symbol, addend)),
                                     (S_MOV_B32 (Abs32Hi $symbol, addend)));
    }

    let Lacks = [AbsoluteOS], When = [(IsLocal $symbol)] # when in {
      def _rel64 : Select {
        let Needs = [Literal64];
        let Emit = (SI_PC_ADD_REL_OFFSET64 (Rel64 $symbol, addend));
      }
      def _rel32 : Select {
        let Emit = (SI_PC_ADD_REL_OFFSET (Rel32Lo $symbol, addend),
                                         (Rel32Hi $symbol, addend));
      }
    }
  }
}

defm symbol : SymbolAddress<(Value global64:$symbol), (Value 0), []>;
defm symbol_addend : SymbolAddress<(G_PTR_ADD<64> global64:$symbol, c64:$c),
                                   (Value $c), [(AddendFits $c)]>;

def symbol_low_half : Select {
  let Needs = [AbsoluteOS];
  let Match = (Value global32:$symbol);
  let Emit = (S_MOV_B32 (Abs32Lo $symbol, 0));
}
