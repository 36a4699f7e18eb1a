#ifndef WEFT_BASE_PROGRESS_LINE_H_
#define WEFT_BASE_PROGRESS_LINE_H_

#include <chrono>
#include <mutex>
#include <ostream>
#include <string_view>

namespace weft {

// Tells how far long work has come. On a terminal it is one line, which is rewritten and at the end
// erased. Elsewhere it is a line now and then. Quick work shows nothing.
class ProgressLine {
 public:
  using Clock = std::chrono::steady_clock;

  ProgressLine(std::ostream& out, bool terminal, Clock::time_point start = Clock::now());
  ~ProgressLine();

  // For any thread. The text must be short, since a line that wraps could not be erased.
  void Show(std::string_view text, Clock::time_point now = Clock::now());

 private:
  std::ostream& out_;
  const bool terminal_;
  std::mutex mutex_;
  Clock::time_point next_;
  bool shown_ = false;
};

}  // namespace weft

#endif  // WEFT_BASE_PROGRESS_LINE_H_
