#include "agent/session/spare_descriptors.h"

#include <linux/close_range.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <future>

namespace weft::agent {

void WithSpareDescriptors(const std::function<void()>& work) {
  const int probe = eventfd(0, EFD_CLOEXEC);
  if (probe >= 0) close(probe);
  if (probe >= 0 || errno != EMFILE) return work();
  std::async(std::launch::async | std::launch::deferred, [&, caller = gettid()] {
    if (gettid() != caller) syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, CLOSE_RANGE_UNSHARE);
    work();
  }).get();
}

}  // namespace weft::agent
