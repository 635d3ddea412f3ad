//===- Merges.td - One access for several ------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kernel arguments and other constants lie side by side. One wide load, gaps
// and all, replaces several loads and the waits for them.
//
//===----------------------------------------------------------------------===//

// (Neighbours offset, start, low, high) is a load of Size bytes at `offset`,
// and a proposed window at `start`. All four count from an anchor, which is
// what Alignment describes. The bytes at `low` and `high` belong to loads that
// cannot fault anywhere in the function.
def Neighbours : View;

// (Window start, dword): the load's value starts at this dword of the window.
def Window : View;

def SameBlock : Define<(params $a, $b),
  (Equal (BitOr $a, (Minus (Alignment), 1)), (BitOr $b, (Minus (Alignment), 1)))>;

// A window touches at most two pages. Each of its ends shares an aligned block,
// and so a page, with a byte that is known to be readable.
class ScalarWindow<int bytes> : Merge<ScalarPointerUnit, bytes> {
  let Match = (Neighbours c64:$offset, c64:$start, c64:$low, c64:$high);
  let When = [(ScalarReadable), (AtLeast (Alignment), 4),
              (AtMost (Alignment), 4096), (MultipleOf $start, 4),
              (MultipleOf $offset, 4), (AtMost (Minus $offset, $start), bytes),
              (AtMost (Plus (Minus $offset, $start), (Size)), bytes),
              (SameBlock $start, $low),
              (SameBlock (Plus $start, !sub(bytes, 1)), $high)];
  let Emit = (Window $start, (ShiftRight (Minus $offset, $start), 2));
}

def scalar_window_x2 : ScalarWindow<8>;
def scalar_window_x4 : ScalarWindow<16>;
def scalar_window_x8 : ScalarWindow<32>;
def scalar_window_x16 : ScalarWindow<64>;

// (BufferNeighbours offset, start) is the same for s.buffer.load at constant
// offsets. Each dword is checked against the bound by itself, and none faults.
def BufferNeighbours : View;

class BufferWindow<int bytes> : Merge<ScalarBufferUnit, bytes> {
  let Match = (BufferNeighbours c64:$offset, c64:$start);
  let When = [(Equal (Policy), 0), (MultipleOf (Size), 4), (MultipleOf $start, 4),
              (MultipleOf $offset, 4), (AtMost $start, !sub(0x100000000, bytes)),
              (AtMost $start, $offset),
              (AtMost (Plus (Minus $offset, $start), (Size)), bytes)];
  let Emit = (Window $start, (ShiftRight (Minus $offset, $start), 2));
}
def sbuffer_window_x4 : BufferWindow<16>;
def sbuffer_window_x8 : BufferWindow<32>;
def sbuffer_window_x16 : BufferWindow<64>;

// (LocalNeighbours base, first, second) is two loads from LDS, or two stores, of
// one size. Each is an instruction with this base and its own offset.
def LocalNeighbours : View;

// One instruction has two offsets of eight bits, in units of 1 << shift bytes.
// In units of 256 or more, they reach as far as a single access does.
class LocalPair<int bytes, Form form, int shift> : Merge<LocalUnit, bytes> {
  defvar Unit = !shl(1, shift);
  let Match = (LocalNeighbours s32:$base, c64:$first, c64:$second);
  let When = [(MultipleOf $first, Unit), (MultipleOf $second, Unit)] #
      !if(!ge(shift, 8), []<dag>,
          [(Below $first, !mul(256, Unit)), (Below $second, !mul(256, Unit))]);
  // Two aligned accesses are faster than an unaligned pair.
  let Prefer = [(AtLeast (Alignment), bytes)];
  let Emit = (form $base, (ShiftRight $first, shift), (ShiftRight $second, shift));
}

def local_dword_pair : LocalPair<4, LocalHalves, 2>;
def local_dword_rows : LocalPair<4, LocalRows, 8>;
def local_qword_pair : LocalPair<8, LocalHalves, 3>;
def local_qword_rows : LocalPair<8, LocalRows, 9>;
def : Order<[local_dword_pair, local_dword_rows, local_qword_pair,
             local_qword_rows]>;
