#include "agent/tracking/resting_rows.h"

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

bool RestingRows::Advance(Entry& entry, int64_t nanos, int64_t made, int64_t instances) {
  const bool hot = (made - entry.made) * kMostNanosPerObject > nanos - entry.nanos;
  const bool was_resting = entry.state == State::kResting;
  entry.most_live = entry.state == State::kAwake ? std::min(entry.most_live, instances) : instances;
  entry.nanos = nanos;
  entry.made = made;
  if (entry.state == State::kWaking) entry.state = State::kAwake;
  if (entry.state == State::kFollowed && hot && instances <= kMostInstances)
    entry.state = State::kResting;
  if (was_resting && instances > kMostInstances) entry.state = State::kWaking;
  entry.row->resting = entry.state == State::kResting;
  if (entry.state != State::kFollowed) entry.row->has_rested = true;
  return entry.row->resting != was_resting;
}

void RestingRows::Finish(JNIEnv* jni, const Look& look, std::span<const ClassCount> classes) {
  if (look.made.empty()) return;
  absl::flat_hash_map<std::string_view, int64_t> instances;
  for (const ClassCount& count : classes) instances[count.name] += count.objects;
  std::vector<const TrackedRow*> changed;
  std::unique_lock lock(mutex_);
  for (size_t i = 0; i < look.made.size(); ++i) {
    Entry& entry = entries_[i];
    if (Advance(entry, look.nanos, look.made[i], instances[entry.row->identity.type]))
      changed.push_back(entry.row);
  }
  lock.unlock();
  if (changed.empty()) return;
  jmethodID set_cell = jni->GetStaticMethodID(hooks_, "setCell", "(II)V");
  for (const TrackedRow* row : changed) {
    jni->CallStaticVoidMethod(hooks_, set_cell, static_cast<jint>(row->id),
                              row->cell_word | (row->resting ? TrackedRow::kCountOnly : 0));
    Threw(jni);
  }
  // The JVM throws away the code that has the old cells as constants, since it inlined the marker.
  jvmti_->RetransformClasses(1, &marker_);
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
