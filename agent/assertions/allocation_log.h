#ifndef WEFT_AGENT_ASSERTIONS_ALLOCATION_LOG_H_
#define WEFT_AGENT_ASSERTIONS_ALLOCATION_LOG_H_

#include <jvmti.h>

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/ledger/random.h"
#include "agent/sites/callers.h"

namespace weft::agent {

// The objects that are made while a test's code runs, each with its stack. Past a limit it takes
// ever sparser samples.
class AllocationLog {
 public:
  enum Purpose : uint8_t {
    kToFollow,  // Every thread's objects, each with a weak reference.
    kToTally,   // Only those of the thread that makes the log.
  };

  // One type at one stack.
  struct Origin {
    std::string type;
    std::vector<SitePlace> frames;  // From the innermost, without the assertion and its callers.
    double objects = 0;
    double bytes = 0;
  };

  struct Witness {
    const Origin* origin = nullptr;
    double bytes = 0;  // That it stands for.
  };

  // `interval` is the mean number of bytes between the objects that it is offered; 0 for all.
  AllocationLog(jvmtiEnv* jvmti, Callers& callers, Purpose purpose, int interval = 0);

  void Offer(JNIEnv* jni, jobject object);
  // It takes no more, and so can be read.
  void Close();
  void DeleteReferences(JNIEnv* jni);

  int interval() const { return interval_; }
  bool sampled() const { return stride_ > 0; }
  const std::deque<Origin>& origins() const { return origins_; }
  // These two go together.
  const std::vector<jweak>& objects() const { return objects_; }
  const std::vector<Witness>& witnesses() const { return witnesses_; }

 private:
  double Weigh(int64_t bytes);
  std::span<jvmtiFrameInfo> ReadStack(std::span<jvmtiFrameInfo> room) const;

  jvmtiEnv* const jvmti_;
  Callers& callers_;
  const Purpose purpose_;
  const int interval_;
  const std::thread::id thread_ = std::this_thread::get_id();
  jmethodID assertion_ = nullptr;  // The native method that made the log.

  std::mutex mutex_;  // Never held across a call to the JVM.
  bool closed_ = false;
  int64_t until_sparser_;
  double stride_ = 0;
  Random random_{3};
  absl::flat_hash_map<uint64_t, Origin*> by_stack_;
  std::deque<Origin> origins_;
  std::vector<jweak> objects_;
  std::vector<Witness> witnesses_;
};

// Drops the frames of `weft.api` and of its callers.
void TrimAtAssertion(std::vector<SitePlace>& frames);

}  // namespace weft::agent

#endif  // WEFT_AGENT_ASSERTIONS_ALLOCATION_LOG_H_
