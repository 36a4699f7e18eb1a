#include "analysis/progress.h"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <iostream>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "base/progress_line.h"

namespace weft {

Progress::Progress(std::string what, size_t total) {
  if (isatty(STDERR_FILENO) == 0) return;
  painter_ = std::jthread([this, what = std::move(what), total](const std::stop_token& stop) {
    ProgressLine line(std::cerr, true);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    int seconds = 0;
    while (!never.wait_for(lock, stop, std::chrono::seconds(1),
                           [&] { return stop.stop_requested(); })) {
      ++seconds;
      line.Show(absl::StrCat(
          what, ": ",
          total == 0 ? absl::StrCat(seconds, " s") : absl::StrCat(done_.load(), " of ", total)));
    }
  });
}

}  // namespace weft
