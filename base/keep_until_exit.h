#ifndef WEFT_BASE_KEEP_UNTIL_EXIT_H_
#define WEFT_BASE_KEEP_UNTIL_EXIT_H_

#include <utility>

#if __has_feature(address_sanitizer)
#include <sanitizer/lsan_interface.h>
#endif

namespace weft {

// Makes an object that is never destroyed. The process ends with the command, and freeing a large
// program piece by piece, on one core, would add a sixth to its time.
template <typename T, typename... Arguments>
T& KeepUntilExit(Arguments&&... arguments) {
  T* const object = new T(std::forward<Arguments>(arguments)...);
#if __has_feature(address_sanitizer)
  __lsan_ignore_object(object);
#endif
  return *object;
}

}  // namespace weft

#endif  // WEFT_BASE_KEEP_UNTIL_EXIT_H_
