#include "agent/census/route_choice.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

#include "agent/census/fork_room.h"
#include "agent/census/schedule.h"
#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

constexpr int64_t kBriefNanos = Schedule::kBriefPauseMillis * 1'000'000;
// To give up takes time too, and more with tags, which the JVM must then drop.
constexpr int64_t kDirectPatienceNanos = kBriefNanos * 3 / 4;
constexpr int64_t kTagsPatienceNanos = kBriefNanos / 2;
// A fork copies the page tables, at about 35 ms a gigabyte, and cannot give up.
constexpr int64_t kMostBytesToForkBriefly = int64_t{4} << 30;
constexpr int64_t kSmallHeapBytes = 256 << 20;
constexpr int kMostTries = 20;
constexpr std::chrono::milliseconds kWaitWhileMoving(10);

// `WEFT_CENSUS` lets a user rule out a route, and a test compare them.
bool IsAsked(std::string_view route) {
  const char* const asked = std::getenv("WEFT_CENSUS");
  return asked != nullptr && asked == route;
}

}  // namespace

bool RouteChoice::MayFork(bool brief) const {
  if (fork_failed_ || IsAsked("direct") || !(large_ || IsAsked("fork"))) return false;
  const std::optional<int64_t> bytes = BytesToFork(layout_->heap_start);
  return bytes && (!brief || *bytes <= kMostBytesToForkBriefly);
}

RouteChoice::Outcome RouteChoice::Count(JNIEnv* jni, Errand errand, bool brief,
                                        int64_t used_bytes) {
  if (!std::exchange(looked_for_layout_, true) && !IsAsked("tags"))
    layout_ = HeapLayout::Find(hotspot_, JavaVersion(jvmti_));
  Outcome outcome;
  const auto note = [&](Attempt attempt, std::string_view route) {
    const int64_t pause = attempt.pause_nanos;
    outcome = {std::move(attempt), route, outcome.pause_nanos + pause,
               std::max(outcome.longest_pause_nanos, pause)};
    return outcome.attempt.ending;
  };
  if (brief) errand.longest_pause_nanos = kDirectPatienceNanos;
  for (int tries = 0; layout_ && tries < kMostTries; ++tries) {
    errand.forks = MayFork(brief);
    if (!errand.forks && tries > 0 && outcome.attempt.ending == Attempt::kTooLong) return outcome;
    // The JVM's own roots are not worth a long pause. They hold next to nothing until JDK 16, and
    // from then on its archive of objects.
    const bool skips_roots = used_bytes > kSmallHeapBytes || layout_->java_version < 16;
    errand.jvm_roots = brief ? std::max(jvm_roots_, skips_roots ? 1 : 0) : 0;
    const int64_t started = NowNanos();
    const Attempt::Ending ending =
        note(CountDirectly(jni, *layout_, alignment_, errand), errand.forks ? "fork" : "direct");
    if (layout_->java_version >= 16) jvm_roots_ = outcome.attempt.jvm_roots;
    if (ending == Attempt::kCounted || ending == Attempt::kTooLong)
      large_ = NowNanos() - started > kDirectPatienceNanos * (errand.forks ? 1 : 2) / 3;
    if (ending == Attempt::kCounted || (ending == Attempt::kFailed && !errand.forks))
      return outcome;
    if (ending == Attempt::kFailed) fork_failed_ = true;
    if (ending == Attempt::kUnreadable) layout_.reset();
    // The program gets a turn between two pauses.
    std::this_thread::sleep_for(kWaitWhileMoving +
                                std::chrono::nanoseconds(outcome.attempt.pause_nanos));
  }
  if (brief) errand.longest_pause_nanos = kTagsPatienceNanos;
  note(CountByTags(jni, errand), "tags");
  return outcome;
}

}  // namespace weft::agent
