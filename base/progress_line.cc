#include "base/progress_line.h"

#include "absl/strings/str_cat.h"

namespace weft {
namespace {

using std::chrono::milliseconds;

constexpr char kEraseLine[] = "\r\033[K";

}  // namespace

ProgressLine::ProgressLine(std::ostream& out, bool terminal, Clock::time_point start)
    : out_(out), terminal_(terminal), next_(start + milliseconds(terminal ? 300 : 1000)) {}

ProgressLine::~ProgressLine() {
  if (terminal_ && shown_) out_ << kEraseLine << std::flush;
}

void ProgressLine::Show(std::string_view text, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (now < next_) return;
  next_ = now + milliseconds(terminal_ ? 100 : 5000);
  shown_ = true;
  out_ << absl::StrCat(terminal_ ? kEraseLine : "", "weft: ", text, terminal_ ? "" : "\n")
       << std::flush;
}

}  // namespace weft
