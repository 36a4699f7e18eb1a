#ifndef WEFT_AGENT_RESOURCES_HOOKS_WATCHED_H_
#define WEFT_AGENT_RESOURCES_HOOKS_WATCHED_H_

#include <jni.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "agent/resources/hooks/sources.h"

namespace weft::agent {

// A handle or an owner.
struct Watched {
  jweak object = nullptr;
  int entry = -1;
  bool collected = false;  // Once it is unreachable, what it stands for is as good as released.
  std::shared_ptr<const KnownSource> made_at;
  std::shared_ptr<Watched>
      keeper;               // It lives as long as this does, as a class does with its loader.
  Watched* next = nullptr;  // Among those that wait for their reference to be deleted.
};

// Makes `Watched` objects that any thread may let go of, even one that the JVM does not know.
class Watchlist {
 public:
  // Null without memory. `traits` has all but the reference.
  std::shared_ptr<Watched> Watch(JNIEnv* jni, jobject object, Watched traits);
  // Deletes the references of those that were let go of.
  void Tidy(JNIEnv* jni);

  // An owner may acquire more later. Each entry's latest few are remembered.
  void Remember(std::shared_ptr<Watched> owner);
  std::shared_ptr<Watched> Recall(JNIEnv* jni, jobject object, int entry);
  void Forget();

  // From `StartPinning` to `Unpin`, what is given to `Pin` is not collected.
  void StartPinning() { pinning_ = true; }
  void Pin(JNIEnv* jni, jobject object);
  void Unpin(JNIEnv* jni);

 private:
  using Owners = std::vector<std::shared_ptr<Watched>>;

  std::atomic<Watched*> discarded_ = nullptr;
  std::mutex mutex_;  // Never held across a call to the JVM.
  std::map<int, Owners> latest_;
  std::atomic<bool> pinning_ = false;
  std::vector<jobject> pins_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_WATCHED_H_
