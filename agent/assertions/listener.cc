#include "agent/assertions/listener.h"

#include <new>
#include <utility>

#include "absl/cleanup/cleanup.h"

namespace weft::agent {

void Listener::Pass(JNIEnv* jni, jobject object, bool from_probe) try {
  if (threads_.Current().in_own_work) return;
  std::unique_lock lock(mutex_);
  const Log log = from_probe == probing_ ? log_ : nullptr;
  lock.unlock();
  if (log != nullptr) log->Offer(jni, object);
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is one object less.
}

void Listener::Publish(Log log, bool probing) {
  const std::lock_guard lock(mutex_);
  log_ = std::move(log);
  probing_ = probing;
}

void Listener::ResumeStanding(JNIEnv* jni) {
  Publish(standing_, false);
  if (standing_ != nullptr && !sampler_.running()) {
    sampler_.Lend(jni, threads_.Current(), standing_->interval());
  } else if (sampler_.lent()) {
    sampler_.TakeBack();
  }
}

void Listener::SetStanding(JNIEnv* jni, Log log) {
  if (standing_ != nullptr) standing_->Close();
  standing_ = std::move(log);
  ResumeStanding(jni);
}

bool Listener::BySampler(JNIEnv* jni, const Log& log, const std::function<void()>& work) {
  const absl::Cleanup resume = [&] { ResumeStanding(jni); };
  Publish(nullptr, false);
  if (!sampler_.Lend(jni, threads_.Current(), 0)) return false;
  Publish(log, false);
  work();
  log->Close();
  return true;
}

// Probes move a method's code, and with it the offsets of its lines.
void Listener::ByProbes(JNIEnv* jni, const Log& log, const ClassTest& wanted,
                        const std::function<void()>& work) {
  // Later JDKs run their core where no probe may be called, as when a virtual thread is switched.
  const auto probed = [&](std::string_view name) {
    return wanted(name) && (java_version_ == 8 ||
                            !(name.starts_with("java.lang.") || name.starts_with("jdk.internal.")));
  };
  const absl::Cleanup resume = [&] {
    log->Close();
    class_loads_.Reload(jni, probed, false);
    callers_.Forget();
    ResumeStanding(jni);
  };
  class_loads_.Reload(jni, probed, true);
  callers_.Forget();
  Publish(log, true);
  work();
}

}  // namespace weft::agent
