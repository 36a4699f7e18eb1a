#ifndef WEFT_BASE_SYSTEM_SCRATCH_H_
#define WEFT_BASE_SYSTEM_SCRATCH_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "base/status_macros.h"

namespace weft {

// `TMPDIR`, or else a folder that is on a disk, as /tmp often is not.
std::string TemporaryFolder();

// The descriptor of a new file in that folder. It has no name, so nothing is left of it however the
// process ends.
absl::StatusOr<int> OpenTemporaryFile();

// For a failure to make or fill such a file.
absl::Status TemporaryFileError(int error_number);

// An array of plain values that starts as zeros.
template <typename T>
struct ScratchArray : std::span<T> {
  std::shared_ptr<void> pages;
};

// Gives out large arrays: in memory up to a budget, and beyond it in temporary files, which the
// system pages in and out. It must outlive them.
class Scratch {
 public:
  // Half of the memory that is free.
  static int64_t DefaultBudget();

  explicit Scratch(int64_t budget_bytes) : room_(budget_bytes) {}

  template <typename T>
  absl::StatusOr<ScratchArray<T>> Make(size_t count) {
    WEFT_ASSIGN_OR_RETURN(std::shared_ptr<void> pages, Map(count * sizeof(T)));
    return ScratchArray<T>{{static_cast<T*>(pages.get()), count}, std::move(pages)};
  }

  int64_t bytes_in_files() const { return bytes_in_files_; }  // Ever.

 private:
  absl::StatusOr<std::shared_ptr<void>> Map(size_t bytes);

  std::atomic<int64_t> room_;
  std::atomic<int64_t> bytes_in_files_ = 0;
};

}  // namespace weft

#endif  // WEFT_BASE_SYSTEM_SCRATCH_H_
