#ifndef WEFT_AGENT_SESSION_CHORES_H_
#define WEFT_AGENT_SESSION_CHORES_H_

#include <jni.h>

#include <chrono>
#include <cstdint>

#include "agent/census/census_taker.h"
#include "agent/recording/recorder.h"
#include "agent/tracking/tracking.h"
#include "agent/weaving/weaving.h"

namespace weft::agent {

// What the housekeeper does in each of its rounds, and how often.
class Chores {
 public:
  // Without a `recorder`, nothing is saved.
  Chores(Weaving& weaving, Tracking& tracking, CensusTaker& censuses, Recorder* recorder)
      : weaving_(weaving), tracking_(tracking), censuses_(censuses), recorder_(recorder) {}

  // Returns how long the next round may wait.
  std::chrono::milliseconds Do(JNIEnv* jni);

 private:
  Weaving& weaving_;
  Tracking& tracking_;
  CensusTaker& censuses_;
  Recorder* const recorder_;
  bool releasing_ = true;
  int64_t ticked_ms_ = 0;
  int64_t cooled_ms_ = 0;
  int64_t pauses_seen_ = 0;
  int64_t paused_ms_ = 0;
  int64_t swept_ms_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_CHORES_H_
