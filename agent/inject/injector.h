#ifndef WEFT_AGENT_INJECT_INJECTOR_H_
#define WEFT_AGENT_INJECT_INJECTOR_H_

#include <jni.h>

#include <cstdint>
#include <mutex>
#include <vector>

#include "agent/tracking/rows.h"
#include "agent/tracking/threads.h"
#include "agent/weaving/site_table.h"
#include "capture/capture.h"
#include "specs/config.h"

namespace weft::agent {

// Leaks the objects that `[[inject]]` asks for, and keeps the ground truth.
class Injector {
 public:
  explicit Injector(const std::vector<Injection>& injections);

  // `holder` is a global reference to an initialised copy of the class WeftLeak.
  void Connect(JNIEnv* jni, size_t injection, jclass holder);
  // Lets go of every object, and keeps no more.
  void Release(JNIEnv* jni);

  // Takes every object of a row that has injections.
  void Offer(JNIEnv* jni, ThreadState& thread, TrackedRow& row, jobject object, int64_t bytes);

  std::vector<InjectionOutcome> Outcomes(SiteTable& sites, Rows& rows) const;

 private:
  struct Progress {
    jclass holder = nullptr;
    jmethodID keep = nullptr;
    int64_t bytes = 0;
    std::atomic<bool> capped = false;
  };

  bool IsDue(const Injection& injection) const;
  bool Keep(JNIEnv* jni, size_t injection, jobject object, int64_t bytes);

  const std::vector<Injection>& injections_;
  const int64_t started_;
  std::vector<Progress> progress_;
  std::mutex mutex_;  // For the holders, and for `Progress::bytes`.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_INJECT_INJECTOR_H_
