#include "agent/recording/spare_descriptors.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include <cerrno>
#include <future>

#include "base/system/system_calls.h"

namespace weft::agent {

void WithSpareDescriptors(const std::function<void()>& work) {
  const int probe = eventfd(0, EFD_CLOEXEC);
  if (probe >= 0) close(probe);
  if (probe >= 0 || errno != EMFILE) return work();
  std::async(std::launch::async | std::launch::deferred, [&, caller = ThreadId()] {
    if (ThreadId() != caller) CloseDescriptorsFrom(STDERR_FILENO + 1, DescriptorTable::kOwnCopy);
    work();
  }).get();
}

}  // namespace weft::agent
