#include "agent/samples/stacks.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// A framework may put a great many frames between the application's line and its own.
constexpr size_t kFramesPerStack = 96;
constexpr size_t kMostWitnesses = 2048;

}  // namespace

void Stacks::Focus(std::vector<TrackedRow*> rows, int64_t gap_nanos) {
  gap_nanos_ = gap_nanos;
  for (TrackedRow* row : std::exchange(focus_, std::move(rows))) row->next_stack_at = 0;
  for (TrackedRow* row : focus_) row->next_stack_at = 1;
}

void Stacks::Take(JNIEnv* jni, TrackedRow& row, jobject object) {
  const int64_t now = CoarseNanos();
  int64_t due = row.next_stack_at;
  if (due == 0 || now < due || !row.next_stack_at.compare_exchange_strong(due, now + gap_nanos_))
    return;
  std::vector<Frame> frames = callers_.Trace(jni, kFramesPerStack);
  if (frames.empty()) return;
  jweak handle = NewWeak(jni, object);
  if (handle == nullptr) return;
  const std::lock_guard lock(mutex_);
  // Censuses may have stopped. Those that are left serve the next as well as any.
  if (witnesses_.size() >= kMostWitnesses) row.next_stack_at = 0;
  const auto same = std::ranges::find_if(witnesses_, [&](const Witness& other) {
    return other.account == row.account && *other.frames == frames;
  });
  witnesses_.push_back({handle, row.account,
                        same != witnesses_.end()
                            ? same->frames
                            : std::make_shared<const std::vector<Frame>>(std::move(frames))});
}

std::vector<Witness> Stacks::Witnesses(JNIEnv* jni) {
  std::vector<Witness> dropped;
  std::vector<Witness> kept;
  {
    const std::lock_guard lock(mutex_);
    const auto is_dead = [&](const Witness& witness) {
      return jni->IsSameObject(witness.object, nullptr) == JNI_TRUE;
    };
    const auto alive = std::ranges::count_if(witnesses_, std::not_fn(is_dead));
    // Every other one of the older ones, so that all of the run keeps some.
    const size_t thinned =
        std::cmp_greater(alive, kMostWitnesses / 2) ? witnesses_.size() * 3 / 4 : 0;
    for (size_t i = 0; i < witnesses_.size(); ++i) {
      const bool drop = is_dead(witnesses_[i]) || (i < thinned && i % 2 == 0);
      (drop ? dropped : kept).push_back(witnesses_[i]);
    }
    witnesses_ = kept;
  }
  for (const Witness& witness : dropped) jni->DeleteWeakGlobalRef(witness.object);
  return kept;
}

void Stacks::Clear(JNIEnv* jni) {
  Focus({}, 0);
  std::unique_lock lock(mutex_);
  const std::vector<Witness> all = std::exchange(witnesses_, {});
  lock.unlock();
  for (const Witness& witness : all) jni->DeleteWeakGlobalRef(witness.object);
}

}  // namespace weft::agent
