#include "agent/census/route_choice.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

#include "agent/census/schedule/fork_room.h"
#include "agent/census/schedule/schedule.h"
#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

constexpr int64_t kBriefNanos = Schedule::kBriefPauseMillis * 1'000'000;
// To give up takes time too, and more with tags, which the JVM must then drop.
constexpr int64_t kDirectPatienceNanos = kBriefNanos * 17 / 20;
constexpr int64_t kTagsPatienceNanos = kBriefNanos / 2;
// A fork copies the page tables, at about 35 ms a gigabyte, and cannot give up.
constexpr int64_t kMostBytesToForkBriefly = int64_t{4} << 30;
constexpr int64_t kSmallHeapBytes = 256 << 20;
constexpr int64_t kMostBytesToTagBriefly = 24 << 20;
constexpr int kMostTries = 20;
constexpr std::chrono::milliseconds kWaitWhileMoving(10);

// `WEFT_CENSUS` lets a user rule out a route, and a test compare them.
bool IsAsked(std::string_view route) {
  const char* const asked = std::getenv("WEFT_CENSUS");
  return asked != nullptr && asked == route;
}

}  // namespace

bool RouteChoice::MayFork(bool brief) const {
  // ZGC's heap is shared memory, which a child would see change.
  if (layout_->strong_barrier != nullptr || fork_failed_ || IsAsked("direct") ||
      !(large_ || IsAsked("fork")))
    return false;
  const std::optional<int64_t> bytes = BytesToFork(layout_->heap_start);
  return bytes && (!brief || *bytes <= kMostBytesToForkBriefly);
}

// The JVM's own roots are not worth a long pause. They hold next to nothing until JDK 16, and from
// then on its archive of objects, which comes early among them.
int RouteChoice::RootsToAwait(int64_t used_bytes) const {
  if (layout_->java_version < 16) return 1;
  return used_bytes > kSmallHeapBytes ? std::max(jvm_roots_ * 7 / 8, 1) : jvm_roots_;
}

RouteChoice::Outcome RouteChoice::Count(JNIEnv* jni, Errand errand, bool brief, int64_t used_bytes,
                                        int64_t level_bytes) {
  if (!std::exchange(looked_for_layout_, true) && !IsAsked("tags")) {
    layout_ = HeapLayout::Find(hotspot_, JavaVersion(jvmti_));
    // After an attach, no walk has seen the heap grow.
    large_ = level_bytes > kSmallHeapBytes;
  }
  Outcome outcome;
  const auto note = [&](Attempt attempt, std::string_view route) {
    const int64_t pause = attempt.pause_nanos;
    outcome = {std::move(attempt), route, outcome.pause_nanos + pause,
               std::max(outcome.longest_pause_nanos, pause)};
    return outcome.attempt.ending;
  };
  if (brief) errand.longest_pause_nanos = kDirectPatienceNanos;
  for (int tries = 0; layout_ && tries < kMostTries; ++tries) {
    // Only a test asks for every node, and it would sooner be quick than keep pauses short.
    errand.forks = !errand.whole && MayFork(brief);
    if (!errand.forks && tries > 0 && outcome.attempt.ending == Attempt::kTooLong) return outcome;
    errand.jvm_roots = brief || used_bytes > kSmallHeapBytes ? RootsToAwait(used_bytes) : 0;
    const int64_t started = NowNanos();
    const Attempt::Ending ending =
        note(CountDirectly(jni, *layout_, alignment_, errand), errand.forks ? "fork" : "direct");
    if (outcome.attempt.jvm_roots > 0) jvm_roots_ = outcome.attempt.jvm_roots;
    if (ending == Attempt::kCounted || ending == Attempt::kTooLong)
      large_ = NowNanos() - started > kDirectPatienceNanos * (errand.forks ? 1 : 2) / 3;
    if (ending == Attempt::kCounted) return outcome;
    if (ending == Attempt::kFailed && !errand.forks) break;
    if (ending == Attempt::kFailed) fork_failed_ = true;
    if (ending == Attempt::kUnreadable) layout_.reset();
    // The program gets a turn between two pauses.
    std::this_thread::sleep_for(kWaitWhileMoving +
                                std::chrono::nanoseconds(outcome.attempt.pause_nanos));
  }
  // Before JDK 19, even a walk that gives up is followed by a pass over the whole heap.
  if (brief && JavaVersion(jvmti_) < 19 && level_bytes > kMostBytesToTagBriefly) {
    outcome.attempt = {Attempt::kTooLong};
    return outcome;
  }
  if (brief) errand.longest_pause_nanos = kTagsPatienceNanos;
  note(CountByTags(jni, errand), "tags");
  return outcome;
}

}  // namespace weft::agent
