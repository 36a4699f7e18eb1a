#ifndef WEFT_AGENT_ASSERTIONS_LISTENER_H_
#define WEFT_AGENT_ASSERTIONS_LISTENER_H_

#include <jvmti.h>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>

#include "agent/assertions/allocation_log.h"
#include "agent/rows/threads.h"
#include "agent/samples/heap_sampler.h"
#include "agent/weaving/class_loads.h"

namespace weft::agent {

// Brings the objects that the program makes to a log. The JVM's heap sampler can report each one at
// once. It is missing on JDK 8, and slow to start on other threads; there, classes get probes.
class Listener {
 public:
  using Log = std::shared_ptr<AllocationLog>;
  using ClassTest = std::function<bool(std::string_view)>;

  Listener(int java_version, HeapSampler& sampler, Threads& threads, Callers& callers,
           ClassLoads& class_loads)
      : java_version_(java_version),
        sampler_(sampler),
        threads_(threads),
        callers_(callers),
        class_loads_(class_loads) {}

  // For any thread.
  void OnReport(JNIEnv* jni, jobject object) {
    if (sampler_.lent()) [[unlikely]]
      Pass(jni, object, false);
  }
  void OnProbe(JNIEnv* jni, jobject object) {
    if (probing_.load(std::memory_order_relaxed)) [[unlikely]]
      Pass(jni, object, true);
  }

  // Each runs `work`, and closes the log. The first returns false instead, if there is no sampler.
  bool BySampler(JNIEnv* jni, const Log& log, const std::function<void()>& work);
  void ByProbes(JNIEnv* jni, const Log& log, const ClassTest& wanted,
                const std::function<void()>& work);
  // The log that gets the sampler's reports at all other times; or null. An agent that takes
  // samples of its own keeps them.
  void SetStanding(JNIEnv* jni, Log log);

 private:
  void Pass(JNIEnv* jni, jobject object, bool from_probe);
  void Publish(Log log, bool probing);
  void ResumeStanding(JNIEnv* jni);

  const int java_version_;
  HeapSampler& sampler_;
  Threads& threads_;
  Callers& callers_;
  ClassLoads& class_loads_;
  Log standing_;
  std::mutex mutex_;
  Log log_;
  std::atomic<bool> probing_ = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_ASSERTIONS_LISTENER_H_
