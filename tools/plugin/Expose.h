//===- Expose.h - LLVM's private members ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_PLUGIN_EXPOSE_H
#define WAVESEL_TOOLS_PLUGIN_EXPOSE_H

namespace wavesel {

/// The member of \p Class that has been exposed with the type \p Type.
template <typename Class, typename Type> Type Class::*Exposed;

/// An explicit instantiation of this may name a private member.
template <typename Class, typename Type, Type Class::*Member> struct Expose {
  static inline const auto Done = Exposed<Class, Type> = Member;
};

} // namespace wavesel

#endif // WAVESEL_TOOLS_PLUGIN_EXPOSE_H
