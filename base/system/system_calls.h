#ifndef WEFT_BASE_SYSTEM_SYSTEM_CALLS_H_
#define WEFT_BASE_SYSTEM_SYSTEM_CALLS_H_

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

// System calls that glibc 2.28, the oldest that Weft runs on, has no function for.
namespace weft {

inline pid_t ThreadId() { return static_cast<pid_t>(syscall(SYS_gettid)); }

enum class DescriptorTable : uint8_t { kShared = 0, kOwnCopy = 2 };

// Closes every descriptor from `first` on. It fails before Linux 5.9.
inline bool CloseDescriptorsFrom(unsigned first, DescriptorTable table) {
  constexpr long kCloseRange = 436;  // On every processor.
  return syscall(kCloseRange, first, ~0U, static_cast<unsigned>(table)) == 0;
}

}  // namespace weft

#endif  // WEFT_BASE_SYSTEM_SYSTEM_CALLS_H_
