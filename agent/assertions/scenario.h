#ifndef WEFT_AGENT_ASSERTIONS_SCENARIO_H_
#define WEFT_AGENT_ASSERTIONS_SCENARIO_H_

#include <jni.h>

#include <chrono>
#include <cstdint>
#include <functional>

#include "absl/status/status.h"

namespace weft::agent {

// A test's `Runnable`, for the length of one native call. If it throws, it is not run again, and
// the exception is pending once this is destroyed.
class Scenario {
 public:
  Scenario(JNIEnv* jni, jobject runnable);
  Scenario(const Scenario&) = delete;
  Scenario& operator=(const Scenario&) = delete;
  ~Scenario();

  // From `least` to `most` times, as long as `patience` lasts and `has_room`, if given, says so.
  void Run(int64_t least, int64_t most, std::chrono::nanoseconds patience,
           const std::function<bool()>& has_room = nullptr);
  void RunOnce() { Run(1, 1, {}); }

  absl::Status status() const {
    return thrown_ == nullptr ? absl::OkStatus() : absl::AbortedError("the scenario threw");
  }
  int64_t runs() const { return runs_; }
  std::chrono::nanoseconds time() const { return time_; }

 private:
  JNIEnv* const jni_;
  jobject runnable_;  // Global, since a census does not start from local references.
  jmethodID run_;
  jthrowable thrown_ = nullptr;
  int64_t runs_ = 0;
  std::chrono::nanoseconds time_{};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_ASSERTIONS_SCENARIO_H_
