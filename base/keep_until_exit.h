#ifndef WEFT_BASE_KEEP_UNTIL_EXIT_H_
#define WEFT_BASE_KEEP_UNTIL_EXIT_H_

#include <utility>

#include "absl/debugging/leak_check.h"

namespace weft {

// Makes an object that is never destroyed. The process ends with the command, and freeing a large
// program piece by piece, on one core, would add a sixth to its time.
template <typename T, typename... Arguments>
T& KeepUntilExit(Arguments&&... arguments) {
  return *absl::IgnoreLeak(new T(std::forward<Arguments>(arguments)...));
}

}  // namespace weft

#endif  // WEFT_BASE_KEEP_UNTIL_EXIT_H_
