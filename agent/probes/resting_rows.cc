#include "agent/probes/resting_rows.h"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// A slower row does not repay the JIT's second compilation.
constexpr int64_t kMostNanosPerObject = 200;
// Threads hold a few for the moment.
constexpr int64_t kMostInstances = 256;

}  // namespace

void RestingRows::Connect(jclass hooks, jclass marker) {
  hooks_ = hooks;
  marker_ = marker;
}

void RestingRows::Add(TrackedRow& row) {
  const std::lock_guard lock(mutex_);
  entries_.push_back({.row = &row, .nanos = NowNanos(), .made = row.count});
}

RestingRows::Look RestingRows::Begin() {
  Look look{NowNanos()};
  const std::lock_guard lock(mutex_);
  for (const Entry& entry : entries_) look.made.push_back(ledger_.CountOf(*entry.row));
  return look;
}

RestingRows::State RestingRows::NextState(const Entry& entry, bool hot, int64_t instances) const {
  const bool few = instances <= kMostInstances;
  if (entry.state == State::kFollowed) return hot && few ? State::kResting : State::kFollowed;
  if (entry.state == State::kResting) return few ? State::kResting : State::kWaking;
  return has_old_code_ ? entry.state : State::kAwake;
}

void RestingRows::Finish(JNIEnv* jni, const Look& look, std::span<const ClassCount> classes,
                         bool goes_on) {
  if (look.made.empty()) return;
  absl::flat_hash_map<std::string_view, int64_t> by_class;
  for (const ClassCount& count : classes) by_class[count.name] += count.objects;
  std::vector<const TrackedRow*> changed;
  std::unique_lock lock(mutex_);
  for (size_t i = 0; i < look.made.size(); ++i) {
    Entry& entry = entries_[i];
    const int64_t instances = by_class[entry.row->identity.type];
    const int64_t objects = look.made[i] - std::exchange(entry.made, look.made[i]);
    const int64_t nanos = look.nanos - std::exchange(entry.nanos, look.nanos);
    entry.most_live =
        entry.state == State::kAwake ? std::min(entry.most_live, instances) : instances;
    const bool hot = goes_on && objects * kMostNanosPerObject > nanos;
    const bool was_hot = std::exchange(entry.hot, hot);
    entry.state = NextState(entry, hot && was_hot, instances);
    const bool rests = entry.state == State::kResting;
    if (rests) entry.row->has_rested = true;
    if (entry.row->resting.exchange(rests) != rests) changed.push_back(entry.row);
  }
  lock.unlock();
  if (has_old_code_ || !changed.empty()) Recompile(jni, changed);
}

// See WeftRest.java.
void RestingRows::Recompile(JNIEnv* jni, std::span<const TrackedRow* const> changed) {
  jmethodID set_cell = jni->GetStaticMethodID(hooks_, "setCell", "(II)V");
  for (const TrackedRow* row : changed) {
    jni->CallStaticVoidMethod(hooks_, set_cell, static_cast<jint>(row->id),
                              row->cell_word | (row->resting ? TrackedRow::kCountOnly : 0));
    Threw(jni);
  }
  has_old_code_ = jvmti_->RetransformClasses(1, &marker_) != JVMTI_ERROR_NONE;
}

void RestingRows::AllowFor(Capture& capture) {
  const auto place = [](const Row& row) {
    return std::tie(row.bci, row.class_name, row.method, row.descriptor);
  };
  const std::lock_guard lock(mutex_);
  for (const Entry& entry : entries_) {
    if (entry.state == State::kFollowed) continue;
    for (Row& row : capture.rows) {
      if (place(row) != place(entry.row->identity)) continue;
      const int64_t since =
          entry.state == State::kAwake ? 0 : std::max<int64_t>(row.allocated - entry.made, 0);
      const int64_t unseen = std::min(entry.most_live + since, row.freed);
      row.estimated = true;
      row.live_error += unseen;
      row.live_bytes_error += unseen * (entry.row->instance_bytes + entry.row->size_spread);
    }
  }
}

}  // namespace weft::agent
