#ifndef WEFT_AGENT_SESSION_HOUSEKEEPER_H_
#define WEFT_AGENT_SESSION_HOUSEKEEPER_H_

#include <jvmti.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>

namespace weft::agent {

// The agent's one Java thread, which the program's own lists of threads do not show. It does what
// neither a collector's pause nor a probe should.
class Housekeeper {
 public:
  // Does a round of work, and says how long the next may wait unless a collection comes first.
  using Round = std::function<std::chrono::milliseconds(JNIEnv*)>;

  bool Start(jvmtiEnv* jvmti, JNIEnv* jni, Round round);
  void Wake();
  // A JVM that exits waits a third of a second for a thread that is in native code.
  void Stop();
  bool running() const { return running_; }

 private:
  void Run(JNIEnv* jni);

  Round round_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> running_ = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_HOUSEKEEPER_H_
