#ifndef WEFT_AGENT_SESSION_RECORDER_H_
#define WEFT_AGENT_SESSION_RECORDER_H_

#include <jni.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "capture/capture.h"

namespace weft::agent {

struct Agent;

// Takes captures and writes them. Each replaces the one before.
class Recorder {
 public:
  Recorder(Agent& agent, std::string collector);

  // For every capture. Only while the agent starts.
  void AddNote(std::string note) { constant_.notes.push_back(std::move(note)); }

  // As things stand. It needs no JNI, no collection and no room in the Java heap.
  Capture Take(std::string_view reason);
  // At each interval, and soon after a census, so that a JVM that is killed leaves a verdict.
  void SaveIfDue(bool has_news);
  void SaveAtVmDeath();
  // Takes the last census. The hooks may hang, so if a signal ends the JVM, it saves too.
  void BeforeHooks(JNIEnv* jni, bool signalled);

  // These collect first, so that the rows' live figures hold no garbage.
  void SaveAtExit(JNIEnv* jni);
  void SaveOutOfMemory(JNIEnv* jni, bool of_java_heap);
  absl::StatusOr<std::string> SaveOnRequest(JNIEnv* jni, bool last);

 private:
  Capture CollectAndTake(JNIEnv* jni, std::string_view reason);
  absl::StatusOr<std::string> Save(const std::function<Capture()>& take, bool last);

  Agent& agent_;
  Capture constant_;  // What is the same in every capture.
  std::timed_mutex saving_;
  bool saved_last_ = false;
  bool periodic_failed_ = false;
  // For `SaveIfDue`.
  bool has_news_ = false;
  int64_t saved_ms_ = 0;
  int64_t saving_cost_ms_ = 0;
  std::atomic<int64_t> out_of_memory_at_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_RECORDER_H_
