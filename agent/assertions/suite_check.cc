#include "agent/assertions/suite_check.h"

#include <memory>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "base/status_macros.h"
#include "report/assertions/messages.h"

namespace weft::agent {
namespace {

// A megabyte then has a line 98 times in 100.
constexpr int kBytesPerReport = 256 << 10;
constexpr size_t kMostRunnerFrames = 1024;
constexpr std::chrono::milliseconds kTimeForThreadsToEnd(50);

}  // namespace

// The framework's frames hold the test's instance, and its own records of the tests.
void SuiteCheck::NoteRunner(JNIEnv* jni) {
  for (const Frame& frame : equipment_.weaving.callers.WholeTrace(jni, kMostRunnerFrames)) {
    const SitePlace place = frame.Place();
    runner_.insert(absl::StrCat(place.class_name, ".", place.method));
  }
}

void SuiteCheck::NoteFound(const Leak& leak) {
  found_.insert(found_.end(), leak.other_holders.begin(), leak.other_holders.end());
  if (!leak.holder.empty()) found_.push_back(leak.holder);
  if (leak.place) found_.push_back(PlaceName(*leak.place));
}

absl::Status SuiteCheck::BeforeClass(JNIEnv* jni) {
  NoteRunner(jni);
  if (lab_.capture().heap.snapshots.empty()) WEFT_RETURN_IF_ERROR(Count(jni));
  lab_.KeepOnlyLast();
  log_ = std::make_shared<AllocationLog>(equipment_.host.jvmti, equipment_.weaving.callers,
                                         AllocationLog::kToFollow, kBytesPerReport);
  equipment_.listener.SetStanding(jni, log_);
  return absl::OkStatus();
}

absl::Status SuiteCheck::BeforeTests(JNIEnv* jni) {
  NoteRunner(jni);
  return lab_.capture().heap.snapshots.size() == 1 ? Count(jni) : absl::OkStatus();
}

absl::StatusOr<SuiteCheck::Words> SuiteCheck::AfterClass(JNIEnv* jni, const std::string& test_class,
                                                         int64_t most_bytes) {
  if (log_ == nullptr) return absl::UnavailableError("the heap was not counted before the class");
  equipment_.listener.SetStanding(jni, nullptr);
  const Listener::Log log = std::exchange(log_, nullptr);
  const absl::Cleanup forget = [&] { log->DeleteReferences(jni); };
  WEFT_RETURN_IF_ERROR(BeforeTests(jni));
  lab_.AlsoAccept(std::exchange(found_, {}));
  verdict::Suite next;
  const auto look = [&]() -> absl::StatusOr<Words> {
    WEFT_RETURN_IF_ERROR(Count(jni, log.get()));
    const verdict::ClassLeftovers left = verdict::LeftoversOf(lab_.capture(), runner_);
    next = suite_;
    const std::vector<verdict::Leftover> failed = next.Add(test_class, left, most_bytes);
    return Words{LeftoverMessage(test_class, left.gains),
                 failed.empty() ? "" : SuiteMessage(failed, most_bytes)};
  };
  WEFT_ASSIGN_OR_RETURN(Words words, look());
  // Nothing is said of threads that were about to end, and no class fails for garbage.
  if (!words.report.empty() || !words.failure.empty()) {
    std::this_thread::sleep_for(kTimeForThreadsToEnd);
    if (!words.failure.empty()) {
      lab_.ReadCode(jni, lab_.IsApplications());
      lab_.Collect(jni);
    }
    lab_.DropLast();
    WEFT_ASSIGN_OR_RETURN(words, look());
  }
  suite_ = std::move(next);
  return words;
}

}  // namespace weft::agent
