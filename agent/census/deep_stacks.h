#ifndef WEFT_AGENT_CENSUS_DEEP_STACKS_H_
#define WEFT_AGENT_CENSUS_DEEP_STACKS_H_

#include <jvmti.h>

#include <atomic>
#include <cstdint>

#include "agent/rows/threads.h"

namespace weft::agent {

// From JDK 16, before the JVM walks its heap it stops every thread, and makes the objects that the
// JIT had removed from their frames. That takes the square of a stack's depth: minutes, in a deep
// recursion. So a census keeps away from those. It also takes memory for each frame of every
// thread.
class DeepStacks {
 public:
  explicit DeepStacks(jvmtiEnv* jvmti);

  // From any thread, about itself, as it starts and allocates. A recursion may come and go many
  // times between two looks from outside.
  void NoteOwn(ThreadState& thread) {
    const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    if (here > thread.stack_top) thread.stack_top = here;
    if (thread.stack_top - here > kLeastDeepBytes) [[unlikely]]
      CountOwn();
  }

  // Both look at every thread. The first is for a census that cannot wait.
  bool ForbidCensus(JNIEnv* jni);
  // Whether it is better to wait for a calmer moment.
  bool PutOffCensus(JNIEnv* jni);
  // Call it often. The C library would keep that memory for good, once the JVM has freed it.
  void ReturnMemory();

 private:
  // At worst, these cost a third of a second and three seconds.
  static constexpr int kDeepFrames = 4096;
  static constexpr int kMostFrames = 12'000;
  static constexpr uintptr_t kLeastDeepBytes = uintptr_t{kDeepFrames} * 16;

  void CountOwn();
  int Count(jthread thread);
  int Deepest(JNIEnv* jni);

  jvmtiEnv* const jvmti_;
  const bool matter_;
  std::atomic<int64_t> counted_at_ = 0;
  std::atomic<int64_t> calm_at_ = 0;  // When no stack will have been over `kMostFrames` of late.
  int64_t return_at_ = 0;
  // For `PutOffCensus`.
  int64_t look_at_ = 0;
  int64_t waits_until_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_DEEP_STACKS_H_
