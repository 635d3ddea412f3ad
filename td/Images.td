//===- Images.td - Image instructions ----------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An image instruction hands its address to the texture unit as a list of
// dwords, so nothing folds into it. What differs is how the list is encoded.
//
//===----------------------------------------------------------------------===//

// An intrinsic's name ends in its shape. A gradient has a value for each axis.
// From gfx10 the instruction has the number, and before that only the bit.
class ImageShape<string name, int number, int axes, bit layered = false> {
  string Name = name;
  int Number = number;
  int Axes = axes;
  bit IsLayered = layered;
}

def : ImageShape<"1d", 0, 1>;
def : ImageShape<"2d", 1, 2>;
def : ImageShape<"3d", 2, 3>;
def : ImageShape<"cube", 3, 2, true>;
def : ImageShape<"1darray", 4, 1, true>;
def : ImageShape<"2darray", 5, 2, true>;
def : ImageShape<"2dmsaa", 6, 2>;
def : ImageShape<"2darraymsaa", 7, 2, true>;

foreach name = ["dmask", "dim", "unorm", "r128", "a16", "tfe", "lwe", "da",
                "d16"] in
  def name : OperandName;

// The opcodes whose names have one of these endings, and the immediates that
// follow their descriptors. An operation on no texel's value lacks d16.
class ImageForm<list<OperandName> operands, list<string> endings>
    : Availability {
  list<OperandName> Operands = operands;
  // For an address in one row of VGPRs; the first that exists is taken.
  list<string> Endings = endings;
  // For an address in up to MaxRegisters places, which spares the moves into a
  // row. With HasTail, the last is a row with all that remains.
  string Scattered = "";
  int MaxRegisters = 1;
  bit HasTail = false;
  // Samples and gathers take this form, and so do the other operations.
  bit Samples = true;
  bit Others = true;
}

// gfx9 reads r128 as a16.
defvar EarlyImageFields = [dmask, unorm, cpol, r128, tfe, lwe, da, d16];
defvar LateImageFields = [dmask, dim, unorm, cpol, r128, a16, tfe, lwe, d16];

// gfx8 renumbered the atomics.
let Chips = [gfx6, gfx7] in
def image_gfx6 : ImageForm<EarlyImageFields, ["", "_si"]>;
let Chips = [gfx8, gfx9] in
def image_gfx8 : ImageForm<EarlyImageFields, ["_vi", ""]>;

// The bit of tfe chooses accumulator registers.
let Chips = [gfx90a], Lacks = [Gfx940Insts] in
def image_gfx90a : ImageForm<[dmask, unorm, cpol, r128, lwe, da, d16], ["_gfx90a"]>;

let Scattered = "_nsa_gfx10" in {
  // Erratum: gfx10.1 is unstable with more than one dword of register numbers.
  let Chips = [gfx101], MaxRegisters = 5 in
  def image_gfx101 : ImageForm<LateImageFields, ["_gfx10"]>;
  let Chips = [gfx103], MaxRegisters = 13 in
  def image_gfx103 : ImageForm<LateImageFields, ["_gfx10"]>;
}

let HasTail = true in {
  let Chips = [gfx11], Scattered = "_nsa_gfx11", MaxRegisters = 5 in
  def image_gfx11 : ImageForm<LateImageFields, ["_gfx11"]>;

  // gfx12 has no row but the tail. A load of samples has the sampler's form.
  let Chips = [gfx12], Scattered = "_gfx12" in {
    let MaxRegisters = 4, Others = false in
    def image_sample_gfx12 : ImageForm<LateImageFields, ["_gfx12"]>;
    let MaxRegisters = 5, Samples = false in
    def image_gfx12
        : ImageForm<[dmask, dim, cpol, r128, a16, tfe, d16], ["_gfx12"]>;
  }
}
