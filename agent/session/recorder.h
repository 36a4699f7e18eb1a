#ifndef WEFT_AGENT_SESSION_RECORDER_H_
#define WEFT_AGENT_SESSION_RECORDER_H_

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
#include "agent/session/metrics_file.h"
#include "agent/session/run_member.h"
#include "capture/capture.h"
#include "capture/signpost.h"

namespace weft::agent {

struct Agent;

// Takes captures and writes them, with their metrics. Each replaces the one before.
class Recorder {
 public:
  Recorder(Agent& agent, std::string collector);

  // For every capture. Only while the agent starts.
  void AddNote(std::string note) { constant_.notes.push_back(std::move(note)); }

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

  // These collect first, so that the rows' live figures hold no garbage. A dump of a large heap
  // after an attach does not.
  void SaveAtExit(JNIEnv* jni);
  void SaveOutOfMemory(JNIEnv* jni, bool of_java_heap);
  absl::StatusOr<std::string> SaveOnRequest(JNIEnv* jni, bool last);

  // The rows, for MemDefender's dump. It is not saved.
  absl::StatusOr<Capture> CollectAndCount(JNIEnv* jni);

 private:
  Capture TakeRows();
  Capture Complete(Capture capture, std::string_view reason);
  // As things stand. It needs no JNI, no collection and no room in the Java heap.
  Capture Take(std::string_view reason) { return Complete(TakeRows(), reason); }
  bool IsCollectionTooDear(JNIEnv* jni) const;
  // Returns whether a full collection ran.
  bool Collect(JNIEnv* jni, std::string_view reason, bool for_rows);
  Capture CollectAndTake(JNIEnv* jni, std::string_view reason);
  absl::StatusOr<std::string> Save(const std::function<Capture()>& take, bool last);
  // Of the capture that was saved last, unless that has been done. Not on the program's threads.
  void SaveMetrics();

  Agent& agent_;
  std::shared_ptr<RunMember> member_;
  std::optional<Signpost> signpost_;  // From `Join` to the last capture.
  std::optional<MetricsFile> metrics_;
  std::optional<Capture> unjudged_;  // For `SaveMetrics`. Under `saving_`.
  Capture constant_;                 // What is the same in every capture.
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

#endif  // WEFT_AGENT_SESSION_RECORDER_H_
