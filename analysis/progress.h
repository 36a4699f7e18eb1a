#ifndef WEFT_ANALYSIS_PROGRESS_H_
#define WEFT_ANALYSIS_PROGRESS_H_

#include <atomic>
#include <string>
#include <thread>

namespace weft {

// While it lives, shows on stderr how far some work has come. It says nothing unless stderr is a
// terminal and the work has taken a second, and it clears its line in the end.
class Progress {
 public:
  // Without a `total`, it shows the time that has passed.
  explicit Progress(std::string what, size_t total = 0);

  // Many threads may call it.
  void Advance() { done_.fetch_add(1, std::memory_order_relaxed); }

 private:
  std::atomic<size_t> done_ = 0;
  std::jthread painter_;
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_PROGRESS_H_
