#ifndef WEFT_AGENT_PROBES_RESTING_ROWS_H_
#define WEFT_AGENT_PROBES_RESTING_ROWS_H_

#include <jvmti.h>

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "agent/ledger/ledger.h"
#include "agent/rows/rows.h"
#include "capture/capture.h"
#include "heap/census.h"

namespace weft::agent {

// Lets the JIT remove the objects of very hot rows where no heap sampler can follow them.
//
// Such a row rests while censuses find next to nothing of its class: its probe only counts. It is
// woken for good by the first that finds more. The class's count bounds what it kept meanwhile.
class RestingRows {
 public:
  // What the rows had made just before a census.
  struct Look {
    int64_t nanos = 0;
    std::vector<int64_t> made;
  };

  RestingRows(jvmtiEnv* jvmti, Ledger& ledger) : jvmti_(jvmti), ledger_(ledger) {}

  // The initialised classes WeftHooks and WeftRest.
  void Connect(jclass hooks, jclass marker);
  // A row of `new` whose cell has `kMayRest`.
  void Add(TrackedRow& row);

  // These two are for one thread at a time.
  Look Begin();
  // A row is put to rest only if the program `goes_on`.
  void Finish(JNIEnv* jni, const Look& look, std::span<const ClassCount> classes, bool goes_on);

  // Widens the errors of the rows that have rested.
  void AllowFor(Capture& capture);

 private:
  // A row is waking until a census has counted all that it made at rest.
  enum class State : uint8_t { kFollowed, kResting, kWaking, kAwake };

  struct Entry {
    TrackedRow* row = nullptr;
    State state = State::kFollowed;
    // As of the last census.
    int64_t nanos = 0;
    int64_t made = 0;
    bool hot = false;  // One burst is over before a census could wake the row, so it takes two.
    int64_t most_live = 0;  // Of the objects that it made at rest.
  };

  State NextState(const Entry& entry, bool hot, int64_t instances) const;
  void Recompile(JNIEnv* jni, std::span<const TrackedRow* const> changed);

  jvmtiEnv* const jvmti_;
  Ledger& ledger_;
  jclass hooks_ = nullptr;
  jclass marker_ = nullptr;
  bool has_old_code_ = false;  // The JVM refused to throw it away.
  std::mutex mutex_;           // Never held across a call to the JVM.
  std::vector<Entry> entries_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_PROBES_RESTING_ROWS_H_
