//===- Batch.h - Sharding and caching of a command's work -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_BATCH_H
#define WAVESEL_TOOLS_WAVESEL_BATCH_H

#include "tools/wavesel/Reports.h"
#include <atomic>

namespace wavesel {

/// The options by which prove, check and audit fit into a CI: --shard, --cache,
/// --junit and --sarif.
class Batch {
public:
  explicit Batch(Command &Of);

  /// Checks the options. Comes before all else.
  llvm::Error start();
  /// Whether the item at \p Index, from 0, belongs to this shard.
  bool takes(size_t Index) const { return Index % Count == Own - 1; }
  /// The index among all items of this shard's item at \p Index.
  size_t placeOf(size_t Index) const { return Index * Count + Own - 1; }

  /// Names a verdict by all that it depends on, this program included. Empty
  /// without --cache.
  std::string keyOf(llvm::ArrayRef<llvm::StringRef> Parts) const;
  /// Threads, and other runs, may use these at the same time.
  std::optional<llvm::json::Value> recall(llvm::StringRef Key);
  void remember(llvm::StringRef Key, const llvm::json::Value &Verdict);

  /// Writes the reports, and prints \p Report as JSON or calls \p PrintText.
  llvm::Error finish(llvm::json::Object Report,
                     llvm::function_ref<void()> PrintText);

private:
  llvm::cl::opt<std::string> Shard, Folder;
  ReportOptions Reports;
  unsigned Own = 1, Count = 1;
  std::string Identity;
  std::atomic<unsigned> Hits = 0, Lookups = 0, Unstored = 0;
};

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_BATCH_H
