//===- Windows.h - One wide scalar load for several -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_WINDOWS_H
#define WAVESEL_GISEL_WINDOWS_H

#include "support/engine/Matcher.h"

namespace wavesel {

constexpr unsigned MaxWindowBytes = 64;

/// A load at a constant distance from a base.
struct WindowMember {
  Access Load;
  int64_t Offset;
  /// Its place in the order of the code.
  unsigned Position;

  int64_t end() const { return Offset + Load.bits() / 8; }
};

/// Sorts \p Group, and offers \p TryWindow each run of its loads, the longest
/// first. Returns whether one was taken.
bool coverWithWindows(
    llvm::MutableArrayRef<WindowMember> Group, unsigned MaxMembers,
    llvm::function_ref<bool(llvm::ArrayRef<WindowMember>)> TryWindow);

/// The bytes from \p Start to the end of \p Members. None if a 64-bit value
/// would land in an odd SGPR.
std::optional<int64_t> spanOf(llvm::ArrayRef<WindowMember> Members,
                              int64_t Start);

/// A window that a Merge rule lets serve each of its members.
class Window {
public:
  /// \p MatchFor asks the rules about one member.
  static std::optional<Window>
  find(llvm::ArrayRef<WindowMember> Members, Matcher &Rules,
       llvm::function_ref<std::optional<Match>(const WindowMember &)> MatchFor);

  /// The offset at which the rule starts it.
  int64_t start() const { return Start; }
  /// Replaces each member by its dwords of the result of \p Wide.
  void serve(llvm::MachineInstr &Wide, const GCNTarget &T) const;

private:
  llvm::ArrayRef<WindowMember> Members;
  llvm::SmallVector<unsigned, 8> FirstDwords;
  int64_t Start = 0;
  const Rule *By = nullptr;
};

} // namespace wavesel

#endif // WAVESEL_GISEL_WINDOWS_H
