#include "agent/recording/recorder.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/time.h"
#include "agent/jvm/jvm.h"
#include "agent/recording/spare_descriptors.h"
#include "base/files/atomic_file.h"
#include "capture/file/capture_file.h"
#include "capture/file/memdefender_csv.h"

namespace weft::agent {
namespace {

// A program may run out of memory over and over.
constexpr int64_t kNanosBetweenOutOfMemoryCaptures = 10'000'000'000;
// Another thread may be stuck in a collection that a halting JVM will never finish.
constexpr std::chrono::seconds kLongestWait(5);

void SaveForMemDefender(const Capture& capture, const std::string& app_name) {
  const absl::Status written =
      WriteFileAtomically(app_name + ".csv", MemDefenderCsv(capture, true));
  if (!written.ok()) Say(written.message());
  // That table has no place for these.
  for (const InjectionOutcome& outcome : capture.injections) {
    if (outcome.matched) continue;
    Say(absl::StrCat(outcome.origin, ": no site matches ", outcome.pattern,
                     outcome.nearest.empty() ? "" : "; the nearest are ",
                     absl::StrJoin(outcome.nearest, ", ")));
  }
}

void Complain(const absl::StatusOr<std::string>& path) {
  if (!path.ok() && path.status().message().empty()) {
    std::fputs("weft: no capture was written: native memory ran out\n", stderr);
  } else if (!path.ok())
    Say(absl::StrCat("no capture was written: ", path.status().message()));
}

}  // namespace

void Recorder::Join(std::shared_ptr<RunMember> member) {
  member_ = std::move(member);
  std::error_code ignored;
  signpost_.emplace(
      CaptureHome{member_->start_ms(), std::filesystem::absolute(config_.out, ignored)});
  metrics_.emplace(config_.out, member_->start_ms());
}

void Recorder::AfterClassLoad() {
  if (member_->may_mark() && captures_.HasSeenScope()) member_->MarkPending();
}

absl::StatusOr<Capture> Recorder::CollectAndCount(JNIEnv* jni) {
  const std::lock_guard lock(saving_);
  if (saved_last_) return absl::FailedPreconditionError("Weft has stopped watching this JVM");
  return captures_.CollectAndCount(jni);
}

absl::StatusOr<std::string> Recorder::Save(const std::function<Capture()>& take, bool last) try {
  unjudged_.reset();
  if (last) {
    metrics_->Remove();
    signpost_.reset();
  }
  member_->Arrive();
  const bool was_pending = !member_->may_mark();
  Capture capture = take();
  member_->Fill(capture);
  saved_last_ = last;
  const std::optional<MemDefenderConfig>& memdefender = config_.memdefender;
  if (memdefender && last) SaveForMemDefender(capture, memdefender->app_name);
  absl::StatusOr<std::string> path;
  WithSpareDescriptors([&] { path = WriteCapture(capture, config_.out); });
  if (path.ok() && (was_pending || last)) member_->Settle();
  if (!path.ok() && last) {
    member_->Fail(absl::StrCat("could not write its capture: ", path.status().message()));
  }
  if (path.ok() && !last) unjudged_ = std::move(capture);
  return path;
} catch (const std::bad_alloc&) {
  // The program may yet survive this. A status without a message takes no memory.
  return absl::ResourceExhaustedError("");
}

void Recorder::SaveMetrics() {
  if (unjudged_) metrics_->Replace(*unjudged_);
  unjudged_.reset();
}

void Recorder::SaveFirst() {
  const std::lock_guard lock(saving_);
  if (config_.interval == absl::ZeroDuration() || saved_last_) return;
  // The next capture meets the same trouble as this one, and tells of it.
  Save([&] { return captures_.Take("periodic"); }, false).IgnoreError();
  SaveMetrics();
}

void Recorder::SaveIfDue(bool has_news) {
  if (const std::unique_lock lock(saving_, std::try_to_lock); lock) {
    member_->Arrive();
    SaveMetrics();  // For a capture that one of the program's threads took.
  }
  has_news_ |= has_news;
  const int64_t interval = absl::ToInt64Milliseconds(config_.interval);
  const int64_t started = tracking_.generations.UptimeMillis();
  int64_t wait = interval;
  if (has_news_) {
    const int64_t soon = tracking_.governor.SavingGapMillis(saving_cost_ms_, started);
    wait = censuses_.IsHeapFilling() ? 0 : std::min(interval, soon);
  }
  if (interval == 0 || started - saved_ms_ < wait) return;
  const std::unique_lock lock(saving_, std::try_to_lock);
  if (!lock || saved_last_) return;
  // Someone is about to read the capture that they asked for, and this one would say less.
  if (censuses_.taken() == censuses_at_request_ && started - requested_ms_ < interval) return;
  const absl::StatusOr<std::string> path = Save([&] { return captures_.Take("periodic"); }, false);
  SaveMetrics();
  has_news_ = false;
  saved_ms_ = started;
  saving_cost_ms_ = tracking_.generations.UptimeMillis() - started;
  // A full disk is worth one line, not one a minute.
  if (!std::exchange(periodic_failed_, !path.ok())) Complain(path);
}

// Collectors have stopped by now, so `Runtime.halt` leaves a capture without a last collection.
void Recorder::SaveAtVmDeath() {
  const std::unique_lock lock(saving_, kLongestWait);
  if (!lock || saved_last_) return;
  tracking_.indirect.SettleAll(tracking_.threads);
  Complain(Save([&] { return captures_.Take("halt"); }, true));
}

void Recorder::BeforeHooks(JNIEnv* jni, bool signalled) {
  const OwnWork own_work(tracking_.threads.Current());
  censuses_.TakeLast(jni);
  if (!signalled) return;
  const std::unique_lock lock(saving_, kLongestWait);
  // The capture at exit meets the same trouble as this one, and tells of it.
  if (lock && !saved_last_) Save([&] { return captures_.Take("signal"); }, false).IgnoreError();
}

void Recorder::SaveAtExit(JNIEnv* jni) {
  const std::lock_guard lock(saving_);
  if (!saved_last_) Complain(Save([&] { return captures_.CollectAndTake(jni, kAtExit); }, true));
}

void Recorder::SaveOutOfMemory(JNIEnv* jni, bool of_java_heap) {
  const int64_t now = NowNanos();
  int64_t last = out_of_memory_at_;
  if (tracking_.threads.Current().in_own_work ||
      (last != 0 && now - last < kNanosBetweenOutOfMemoryCaptures) ||
      !out_of_memory_at_.compare_exchange_strong(last, now)) {
    return;
  }
  // This thread may hold a guard's monitor, for which another capture is waiting.
  const std::unique_lock lock(saving_, kLongestWait);
  if (!lock || saved_last_) return;
  Complain(Save(
      [&] {
        return of_java_heap ? captures_.CollectAndTake(jni, kOutOfMemory)
                            : captures_.Take(kOutOfMemory);
      },
      false));
}

absl::StatusOr<std::string> Recorder::SaveOnRequest(JNIEnv* jni, bool last) {
  const std::lock_guard lock(saving_);
  if (saved_last_) return absl::FailedPreconditionError("the JVM is shutting down");
  absl::StatusOr<std::string> path =
      Save([&] { return captures_.CollectAndTake(jni, last ? "detach" : "dump"); }, last);
  SaveMetrics();
  requested_ms_ = tracking_.generations.UptimeMillis();
  censuses_at_request_ = path.ok() ? censuses_.taken() : -1;
  return path;
}

}  // namespace weft::agent
