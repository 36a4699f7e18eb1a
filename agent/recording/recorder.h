#ifndef WEFT_AGENT_RECORDING_RECORDER_H_
#define WEFT_AGENT_RECORDING_RECORDER_H_

#include <jni.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "agent/recording/capture_taker.h"
#include "agent/recording/metrics_file.h"
#include "agent/recording/run_member.h"
#include "capture/capture.h"
#include "capture/runs/signpost.h"

namespace weft::agent {

// Decides when to take a capture, and writes it with its metrics. Each replaces the one before.
class Recorder {
 public:
  Recorder(CaptureTaker& captures, Tracking& tracking, CensusTaker& censuses)
      : config_(tracking.config), captures_(captures), tracking_(tracking), censuses_(censuses) {}

  // Before the JVM's events are on.
  void Join(std::shared_ptr<RunMember> member);
  // From its first class in scope on, the JVM owes its run a capture.
  void AfterClassLoad();

  // After an attach, so that there is something to report on at once.
  void SaveFirst();
  // At each interval, and soon after a census, so that a JVM that is killed leaves a verdict.
  void SaveIfDue(bool has_news);
  void SaveAtVmDeath();
  // Takes the last census. The hooks may hang, so if a signal ends the JVM, it saves too.
  void BeforeHooks(JNIEnv* jni, bool signalled);

  // These collect first.
  void SaveAtExit(JNIEnv* jni);
  void SaveOutOfMemory(JNIEnv* jni, bool of_java_heap);
  absl::StatusOr<std::string> SaveOnRequest(JNIEnv* jni, bool last);

  // The rows, for MemDefender's dump. It is not saved.
  absl::StatusOr<Capture> CollectAndCount(JNIEnv* jni);

 private:
  absl::StatusOr<std::string> Save(const std::function<Capture()>& take, bool last);
  // Of the capture that was saved last, unless that has been done. Not on the program's threads.
  void SaveMetrics();

  const Config& config_;
  CaptureTaker& captures_;
  Tracking& tracking_;
  CensusTaker& censuses_;
  std::shared_ptr<RunMember> member_;
  std::optional<Signpost> signpost_;  // From `Join` to the last capture.
  std::optional<MetricsFile> metrics_;
  std::optional<Capture> unjudged_;  // For `SaveMetrics`. Under `saving_`.
  std::timed_mutex saving_;
  bool saved_last_ = false;
  bool periodic_failed_ = false;
  // For `SaveIfDue`.
  bool has_news_ = false;
  int64_t saved_ms_ = 0;
  // When the last request was served, and how many censuses there had been. Under `saving_`.
  int64_t requested_ms_ = 0;
  int64_t censuses_at_request_ = -1;
  int64_t saving_cost_ms_ = 0;
  std::atomic<int64_t> out_of_memory_at_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RECORDING_RECORDER_H_
