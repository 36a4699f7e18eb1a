#ifndef WEFT_AGENT_INJECTOR_H_
#define WEFT_AGENT_INJECTOR_H_

#include <jni.h>

#include <cstdint>
#include <mutex>
#include <vector>

#include "agent/rows.h"
#include "agent/site_table.h"
#include "agent/threads.h"
#include "report/capture.h"
#include "specs/config.h"

namespace weft::agent {

// Leaks the objects that `[[inject]]` asks for, and keeps the ground truth.
class Injector {
 public:
  explicit Injector(const std::vector<Injection>& injections);

  // `holder` is the initialised class WeftLeak.
  void Connect(JNIEnv* jni, jclass holder);

  // Takes every object of a row that has injections.
  void Offer(JNIEnv* jni, ThreadState& thread, TrackedRow& row, jobject object, int64_t bytes);

  std::vector<InjectionOutcome> Outcomes(SiteTable& sites, Rows& rows) const;

 private:
  struct Progress {
    int64_t bytes = 0;
    std::atomic<bool> capped = false;
  };

  bool Keep(JNIEnv* jni, size_t injection, jobject object, int64_t bytes);

  const std::vector<Injection>& injections_;
  const int64_t started_;
  std::vector<Progress> progress_;
  std::mutex mutex_;  // For the list, and for `Progress::bytes`.
  jobject list_ = nullptr;
  jmethodID add_ = nullptr;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_INJECTOR_H_
