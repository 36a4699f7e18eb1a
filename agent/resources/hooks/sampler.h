#ifndef WEFT_AGENT_RESOURCES_HOOKS_SAMPLER_H_
#define WEFT_AGENT_RESOURCES_HOOKS_SAMPLER_H_

#include <jvmti.h>
#include <sys/types.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "agent/jvm/hotspot.h"
#include "agent/resources/hooks/native_caller.h"
#include "agent/resources/hooks/sources.h"
#include "agent/resources/hooks/watched.h"
#include "agent/resources/samples/acquisitions.h"

namespace weft::agent {

struct Acquired {
  int channel = 0;
  uint64_t value = 0;
  int64_t amount = 1;
  std::string_view kind;
  jobject handle = nullptr;
  jobject keeper = nullptr;  // As in `Watched`.
};

// Turns what the hooks see into samples, with their stacks and owners.
class ResourceSampler {
 public:
  ResourceSampler(jvmtiEnv* jvmti, JNIEnv* jni, const HotSpot& hotspot, Callers& callers,
                  std::span<const ResourceEntry> entries);

  // The latest, for a `Visit`. The hooks outlive it, and do nothing while the gate is shut.
  static inline std::atomic<ResourceSampler*> current = nullptr;

  // For native hooks, on any thread. `jni` is null where the caller has none.
  static void Acquire(JNIEnv* jni, const Acquired& acquired) {
    const double rate = gate.rates[acquired.channel].load(std::memory_order_relaxed);
    countdown_ -= static_cast<double>(acquired.amount) * rate;
    if (countdown_ < 0) [[unlikely]]
      AcquireSlowly(jni, acquired, rate);
  }
  static void Release(int channel, uint64_t value) {
    if (gate.MayHave(KeyOf(channel, value))) [[unlikely]]
      ReleaseSlowly(KeyOf(channel, value));
  }
  // A signal handler may call this, so it takes no lock and no memory of the thread's own until it
  // knows that none has.
  static void Open(int descriptor, std::string_view kind);
  static double DrawCountdown();

  // For WeftResources.java.
  void Take(JNIEnv* jni, const Acquired& acquired, double rate);
  void ReleaseHandle(JNIEnv* jni, jobject handle, uint64_t key, int entry);
  void TakeOwner(JNIEnv* jni, jobject owner, int entry);
  void Adopt(JNIEnv* jni, jobject owner, int entry);

  // Whether a hook in a library can tell that its thread may call the JVM.
  bool knows_threads() const { return caller_.has_value(); }
  // Where a library may allocate in a state that does not allow such a call.
  void SpareBlocks() { spares_blocks_ = true; }
  // A table with releases counts once one of them is hooked, and never if one cannot be.
  void NoteRelease(int entry, bool hooked);
  bool Serves(int entry) const { return entry >= 0 && entry < std::ssize(entries_); }

  std::span<const ResourceEntry> entries() const { return entries_; }
  Acquisitions& acquisitions() { return acquisitions_; }
  Watchlist& watchlist() { return watchlist_; }

 private:
  static void AcquireSlowly(JNIEnv* jni, const Acquired& acquired, double rate);
  static void ReleaseSlowly(uint64_t key);

  std::shared_ptr<Watched> Watch(JNIEnv* jni, jobject object, int entry,
                                 std::shared_ptr<const KnownSource> made_at = nullptr);
  bool HasClassIn(JNIEnv* jni, jobject object, const std::vector<std::string>& globs) const;

  static inline thread_local double countdown_ = 0;

  jvmtiEnv* const jvmti_;
  const pid_t process_;
  const std::span<const ResourceEntry> entries_;
  const std::optional<NativeCaller> caller_;
  std::atomic<bool> spares_blocks_;
  std::array<std::atomic<bool>, kMostResourceEntries> releasable_{};
  Sources sources_;
  Watchlist watchlist_;
  Acquisitions acquisitions_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_SAMPLER_H_
