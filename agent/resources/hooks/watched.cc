#include "agent/resources/hooks/watched.h"

#include <algorithm>
#include <utility>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

constexpr size_t kMostRemembered = 64;

}  // namespace

std::shared_ptr<Watched> Watchlist::Watch(JNIEnv* jni, jobject object, Watched traits) {
  traits.object = NewWeak(jni, object);
  if (traits.object == nullptr) return nullptr;
  return {new Watched(std::move(traits)), [this](Watched* watched) {
            watched->next = discarded_;
            while (!discarded_.compare_exchange_weak(watched->next, watched)) continue;
          }};
}

void Watchlist::Tidy(JNIEnv* jni) {
  // One that goes may let go of its keeper.
  for (Watched* next = discarded_.exchange(nullptr); next != nullptr || discarded_ != nullptr;) {
    if (next == nullptr) next = discarded_.exchange(nullptr);
    const std::unique_ptr<Watched> watched(std::exchange(next, next->next));
    jni->DeleteWeakGlobalRef(watched->object);
  }
}

void Watchlist::Remember(std::shared_ptr<Watched> owner) {
  const std::lock_guard lock(mutex_);
  Owners& owners = latest_[owner->entry];
  std::erase(owners, owner);
  if (owners.size() == kMostRemembered) {
    // The oldest of those that own no sample, or else of all.
    const auto idle =
        std::ranges::find_if(owners, [](const auto& each) { return each.use_count() == 1; });
    owners.erase(idle == owners.end() ? owners.begin() : idle);
  }
  owners.push_back(std::move(owner));
}

std::shared_ptr<Watched> Watchlist::Recall(JNIEnv* jni, jobject object, int entry) {
  std::unique_lock lock(mutex_);
  const Owners owners = latest_[entry];
  lock.unlock();
  const auto found = std::find_if(owners.rbegin(), owners.rend(), [&](const auto& owner) {
    return jni->IsSameObject(owner->object, object) == JNI_TRUE;
  });
  return found == owners.rend() ? nullptr : *found;
}

void Watchlist::Pin(JNIEnv* jni, jobject object) {
  jobject pin = pinning_ ? jni->NewGlobalRef(object) : nullptr;
  if (pin == nullptr) return;
  std::unique_lock lock(mutex_);
  if (pinning_) return pins_.push_back(pin);
  lock.unlock();
  jni->DeleteGlobalRef(pin);
}

void Watchlist::Unpin(JNIEnv* jni) {
  std::unique_lock lock(mutex_);
  pinning_ = false;
  const std::vector<jobject> pins = std::exchange(pins_, {});
  lock.unlock();
  for (jobject pin : pins) jni->DeleteGlobalRef(pin);
}

void Watchlist::Forget() {
  const std::lock_guard lock(mutex_);
  latest_.clear();
}

}  // namespace weft::agent
