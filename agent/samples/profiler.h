#ifndef WEFT_AGENT_SAMPLES_PROFILER_H_
#define WEFT_AGENT_SAMPLES_PROFILER_H_

#include <jni.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "agent/ledger/governor.h"
#include "agent/ledger/ledger.h"
#include "agent/ledger/throttle.h"
#include "agent/rows/rows.h"
#include "agent/sites/callers.h"
#include "capture/stack_profile.h"

namespace weft::agent {

// Takes the whole stacks of a fair sample of objects, to tell each row's callers apart.
//
// An object is chosen for its bytes, or for being among the first of its row, so that a quiet row
// has stacks too. Each of the two is held to a pace of its own.
class Profiler {
 public:
  Profiler(Callers& callers, Governor& governor, ClearedTest is_cleared)
      : callers_(callers), governor_(governor), is_cleared_(is_cleared) {}

  // The current thread has just made `object`, which stands for `bytes` of its row's.
  void Offer(JNIEnv* jni, Random& random, TrackedRow& row, jobject object, double bytes) {
    const double for_bytes = bytes * per_byte_.load(std::memory_order_relaxed);
    double for_row = 0;
    if (const int seen = row.profiled.load(std::memory_order_relaxed); seen < kEarlyObjects) {
      row.profiled.store(seen + 1, std::memory_order_relaxed);
      for_row = per_row_.load(std::memory_order_relaxed) / (seen + 1);
    }
    const double chance = std::min(std::max(for_bytes, for_row), 1.0);
    if (random.Fraction() < chance) [[unlikely]]
      Take(jni, row, object, bytes / chance, for_row > for_bytes ? row_pace_ : byte_pace_);
  }

  // Every so often, from one thread: lets go of dead objects, and keeps the tables small.
  void Tidy(JNIEnv* jni);
  void Clear(JNIEnv* jni);

  StackProfile Result();

 private:
  static constexpr int kEarlyObjects = 1024;
  static constexpr double kFinestPerByte = 1.0 / 1024;
  static constexpr double kFinestPerRow = 4;

  using Key = std::pair<const TrackedRow*, std::vector<uint32_t>>;
  struct Trace {
    double bytes = 0;
    double live_bytes = 0;  // As of `CountLive`.
  };
  struct Followed {
    jweak object;
    Trace* trace;
    double bytes;
  };

  void Take(JNIEnv* jni, TrackedRow& row, jobject object, double bytes, Throttle& pace);
  void SetChances();
  uint32_t Intern(const Frame& frame);
  void CountLive();
  void DropLightestTraces();

  Callers& callers_;
  Governor& governor_;
  const ClearedTest is_cleared_;
  Throttle byte_pace_;
  Throttle row_pace_;
  std::atomic<double> per_byte_ = kFinestPerByte;
  std::atomic<double> per_row_ = kFinestPerRow;

  std::mutex mutex_;
  Random random_{0};
  std::vector<SitePlace> frames_;
  absl::flat_hash_map<std::string, uint32_t> frame_ids_;
  absl::node_hash_map<Key, Trace> traces_;
  std::vector<Followed> followed_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SAMPLES_PROFILER_H_
