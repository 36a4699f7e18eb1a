#ifndef WEFT_AGENT_INJECT_INJECTOR_H_
#define WEFT_AGENT_INJECT_INJECTOR_H_

#include <jni.h>

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "agent/inject/injected_resource.h"
#include "agent/jvm/hotspot.h"
#include "agent/rows/rows.h"
#include "agent/rows/threads.h"
#include "agent/sites/site_table.h"
#include "capture/capture.h"
#include "specs/config/config.h"

namespace weft::agent {

// Leaks the objects and resources that `[[inject]]` asks for, and keeps the ground truth.
//
// Acquiring a resource can wait for the program's locks and run its code, so it is done without
// `mutex_`. Under that, only the holder's own few lines of Java run.
class Injector {
 public:
  explicit Injector(const std::vector<Injection>& injections);

  // Defines the Java classes. Nothing leaks before this.
  absl::Status Connect(JNIEnv* jni, HookClasses& classes, const HotSpot& hotspot);
  // Lets go of every object and resource, and keeps no more.
  void Release(JNIEnv* jni);

  // Takes every object of a row that has injections.
  void Offer(JNIEnv* jni, ThreadState& thread, TrackedRow& row, jobject object, int64_t bytes);

  std::vector<InjectionOutcome> Outcomes(SiteTable& sites, Rows& rows) const;

 private:
  struct Progress {
    jclass holder = nullptr;
    jmethodID keep = nullptr;
    std::optional<InjectedResource> resource;  // Empty for the heap.
    int64_t most = 0;
    // With what is being acquired.
    int64_t count = 0;
    int64_t bytes = 0;
    std::atomic<bool> capped = false;
  };

  bool IsDue(const Injection& injection) const;
  // The bytes that leaked, if anything did.
  std::optional<int64_t> LeakOne(JNIEnv* jni, size_t injection, jobject object, int64_t bytes);
  bool Reserve(size_t injection, int64_t& bytes);
  bool Keep(JNIEnv* jni, Progress& progress, jobject object, int64_t bytes);

  const std::vector<Injection>& injections_;
  const int64_t started_;
  std::vector<Progress> progress_;
  std::mutex mutex_;  // For the holders, and for `progress_`.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_INJECT_INJECTOR_H_
