#ifndef WEFT_AGENT_HOUSEKEEPER_H_
#define WEFT_AGENT_HOUSEKEEPER_H_

#include <jvmti.h>

#include <condition_variable>
#include <mutex>

#include "agent/follower.h"
#include "agent/generations.h"
#include "agent/ledger/ledger.h"
#include "agent/threads.h"

namespace weft::agent {

// The agent's one Java thread, which the program's own lists of threads do not show. It does what
// a collector's pause may not: delete references and ask the JVM how many cycles have ended.
class Housekeeper {
 public:
  Housekeeper(Ledger& ledger, Follower& follower, Generations& generations, Threads& threads)
      : ledger_(ledger), follower_(follower), generations_(generations), threads_(threads) {}

  bool Start(jvmtiEnv* jvmti, JNIEnv* jni);
  void Wake();
  // A JVM that exits waits a third of a second for a thread that is in native code.
  void Stop();

 private:
  void Run(JNIEnv* jni);

  Ledger& ledger_;
  Follower& follower_;
  Generations& generations_;
  Threads& threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool woken_ = false;
  std::atomic<bool> stopping_ = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_HOUSEKEEPER_H_
