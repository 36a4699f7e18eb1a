#include "agent/session/chores.h"

#include <utility>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

constexpr int64_t kTickMillis = 50;
constexpr int64_t kSecond = 1000;

}  // namespace

std::chrono::milliseconds Chores::Do(JNIEnv* jni) {
  const OwnWork own_work(tracking_.threads.Current());
  Generations& generations = tracking_.generations;
  generations.Poll(jni);
  const int64_t now = generations.UptimeMillis();
  const auto due = [now](int64_t& last, int64_t period) {
    return now - last >= period && (last = now, true);
  };
  if (due(ticked_ms_, kTickMillis)) {
    tracking_.ledger.Tick(now);
    weaving_.Tick();
    // Under `exact`, busy threads do better to delete references themselves.
    releasing_ = tracking_.config.track != Track::kExact || !tracking_.follower.AnyThreadReleased();
  }
  if (due(cooled_ms_, kSecond)) {
    tracking_.ledger.CoolDown(CoarseNanos());
    tracking_.profiler.Tidy(jni);
  }
  if (weaving_.guards && paused_ms_ > swept_ms_ && due(swept_ms_, kSecond))
    weaving_.guards->Sweep(jni);
  const bool has_news = censuses_.Poll(jni);
  if (recorder_ != nullptr) recorder_->SaveIfDue(has_news);
  if (releasing_ && tracking_.follower.Release(jni)) return {};
  // For a second after a concurrent collector's pause, its cycle may end at any moment.
  if (std::exchange(pauses_seen_, generations.pauses()) != pauses_seen_) paused_ms_ = now;
  const bool cycling = generations.needs_polling() && now - paused_ms_ < kSecond;
  return std::chrono::milliseconds(cycling ? 1 : kTickMillis);
}

}  // namespace weft::agent
