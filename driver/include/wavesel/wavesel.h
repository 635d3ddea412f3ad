//===- wavesel.h - The C interface ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// wavesel/Compiler.h describes each option and result.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_WAVESEL_H
#define WAVESEL_WAVESEL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN: these names are C's.

/// Start from wavesel_default_options(). A list has commas between its names,
/// and a null string leaves the default.
typedef struct {
  const char *chip, *triple, *features;
  unsigned opt_level;
  int emits_assembly;
  /// "none" is the empty list.
  const char *assumptions;
  const char *disabled_rules, *disabled_workarounds, *disabled_tunings;
  unsigned timeout_milliseconds;
  int falls_back;
} wavesel_options;

typedef enum {
  WAVESEL_SUCCESS,
  WAVESEL_WRONG,
  WAVESEL_BAD_INPUT,
  WAVESEL_UNDECIDED
} wavesel_status;

/// Each string ends in a null byte, which output_size does not count.
typedef struct {
  wavesel_status status;
  const char *output;
  size_t output_size;
  const char *diagnostics, *statistics;
} wavesel_result;

#pragma GCC visibility push(default)

wavesel_options wavesel_default_options(void);

/// These never return null. Pass what they return to wavesel_free.
const wavesel_result *wavesel_compile(const char *module, size_t size,
                                      const wavesel_options *options);
const wavesel_result *wavesel_check(const char *module, size_t size,
                                    const wavesel_options *options);
void wavesel_free(const wavesel_result *result);

#pragma GCC visibility pop

// NOLINTEND

#ifdef __cplusplus
}
#endif

#endif // WAVESEL_WAVESEL_H
